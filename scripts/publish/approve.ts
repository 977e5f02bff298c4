import type { ChangeAnswer } from '../../schemas/types/answers/change.ts';
import type { RequestAnswer } from '../../schemas/types/answers/request.ts';
import { auditNotes } from '../build/audit.ts';
import { builderBackground } from '../build/build.ts';
import { findDrift } from '../build/drift/drift.ts';
import { evidence } from '../build/evidence.ts';
import { changeOf, checkoutOf } from '../contribution/context.ts';
import { assessment, description, issue, PREPARED, plan, policy, profile, project } from '../contribution/facts.ts';
import { estimateOf, hasHistory } from '../contribution/outcome.ts';
import { ownWork } from '../contribution/own.ts';
import { seekApproval } from '../delivery/approve.ts';
import { hasLostBase } from '../delivery/base.ts';
import { cautionsOf } from '../delivery/cautions.ts';
import type { Flow, Preview as FlowPreview } from '../delivery/flow.ts';
import { PREFLIGHT_OUTCOMES } from '../delivery/preflight.ts';
import { type Change, commitMessages, patchOf } from '../git/change.ts';
import { inertText } from '../lib/markdown.ts';
import { type OptionalProse, type Prose, paragraphs, prose, quote, section } from '../lib/prose.ts';
import { joinBlocks, oneLine } from '../lib/text.ts';
import { subjectCautions } from '../prepare/conventions/conventions.ts';
import { staysDraft } from '../review/assessment.ts';
import { currentProbes } from '../review/probe.ts';
import { reviewOf } from '../review/record.ts';
import { judged } from '../review/score.ts';
import { brief, type HookResult, hook, pass, type Reader, type Step } from '../runtime/hook.ts';
import { runFilePath } from '../state/run-files.ts';
import { aboutNumbering } from './changelog-number.ts';
import { request } from './describe.ts';
import { DRAFT_FILE, OWN_WORDS } from './draft.ts';
import { type Preview, renderPreview, summarisePreview } from './preview.ts';
import { approverOf, type Proposal, proposalOf } from './proposal.ts';

const OUTDATED =
  'The code has changed since the description was written. Check that its words and boxes are still true.';

export const FIRST_PULL_REQUEST: Flow<Proposal, 'rebase'> = {
  actions: proposalOf,
  preview,
  approver: approverOf,
  recheck: async (step) => ((await hasLostBase(step)) ? pass('rebase') : undefined),
};

export const hooks = {
  'take-request': hook(takeRequest, {
    answer: 'request',
    gives: { 'change-code': [request] },
    outcomes: ['done', 'change-code', 'change-text'],
  }),
  'handle-refusal': hook(handleRefusal, { answer: 'change', needs: [request], outcomes: ['done', 'refused'] }),
  'ask-to-publish': hook((step) => seekApproval(step, FIRST_PULL_REQUEST), {
    needs: [...PREPARED, description, plan, evidence, judged, issue],
    outcomes: ['done', 'rebase', ...PREFLIGHT_OUTCOMES],
  }),
};

export const briefs = { request: brief(requestBrief, { needs: [...PREPARED, request] }) };

function takeRequest(step: Step<RequestAnswer | undefined>): HookResult<'change-code' | 'change-text'> {
  if (!step.answer) return pass();
  request.set(step, step.answer);
  return step.answer.about === 'code' ? pass('change-code') : pass('change-text');
}

function requestBrief(step: Step, reader: Reader): Prose {
  return paragraphs(
    builderBackground(step, reader),
    section('The person wants a change before they approve', quote(request.of(step).note)),
    prose`Make it in the checkout, then submit. Keys that you leave out keep their values.`,
  );
}

/** A wish that cannot be met is no reason to end a run whose change was ready. */
function handleRefusal(step: Step<ChangeAnswer>): HookResult<'refused'> {
  const { stop } = step.answer;
  if (stop?.why !== 'unclear' && stop?.why !== 'too_large') return pass();
  request.set(step, { ...request.of(step), refusal: stop.reason });
  return pass('refused');
}

async function preview(step: Step, proposal: Proposal): Promise<FlowPreview> {
  const change = await changeOf(step);
  const shown = await previewOf(step, proposal, change);
  const numbering = await aboutNumbering(step, change);
  return {
    reason: prose`Nothing is published until the person approves.`,
    summary: [summarisePreview(shown), numbering ?? []].flat().join('\n'),
    page: joinBlocks(renderPreview(shown).trimEnd(), numbering),
    draft: runFilePath(step.run.id, DRAFT_FILE),
    fault: draftFault(proposal),
  };
}

function draftFault([, opening]: Proposal): OptionalProse {
  if (opening.body.includes(OWN_WORDS)) {
    return prose`This project wants the description in the person's own words. Do not write it for them.`;
  }
  return opening.title === '' && prose`The pull request has no title. The person can put one on the first line.`;
}

async function previewOf(step: Step, [, opening]: Proposal, change: Change): Promise<Preview> {
  const { run } = step;
  const checkout = checkoutOf(step);
  const messages = await commitMessages(checkout, change);
  const { warnings } = await findDrift({ checkout, change, message: messages.join('\n\n'), kind: plan.of(step).kind });
  const { summary, explain, leftToPerson, commit } = description.of(step);
  const { refusal } = request.find(step) ?? {};
  const ownSubjects = new Set(ownWork.find(step)?.subjects);
  const kept = messages.map((message) => message.split('\n')[0] ?? '').filter((subject) => ownSubjects.has(subject));
  return {
    login: project.of(step).viewer.login,
    issue: run.issue,
    opening,
    summary,
    explain,
    leftToPerson,
    change,
    messages,
    patch: await patchOf(checkout, change),
    tested: evidence.of(step),
    policy: policy.of(step),
    scores: run.scores,
    marks: judged.of(step).marks,
    isSelfScored: !judged.of(step).isIndependent,
    review: reviewOf(step),
    isReady: assessment.find(step)?.isReady !== false,
    staysDraft: staysDraft(step),
    probes: await currentProbes(step),
    estimate: hasHistory(step) ? estimateOf(step) : undefined,
    cautions: [
      ...cautionsOf(step, change),
      ...subjectCautions(profile.of(step), kept),
      ...(commit === change.head ? [] : [OUTDATED]),
      ...(refusal ? [`The change that you asked for was not made: ${inertText(oneLine(refusal))}`] : []),
    ],
    notes: [
      ...issue.of(step).warnings.map((warning) => `About the issue: ${warning}`),
      ...warnings,
      ...auditNotes(step),
    ],
  };
}
