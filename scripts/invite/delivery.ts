import { evidence } from '../build/evidence.ts';
import { changeOf, checkoutOf } from '../contribution/context.ts';
import { PREPARED, policy, project, statement } from '../contribution/facts.ts';
import { workflowsIn } from '../delivery/cautions.ts';
import type { Flow, Preview } from '../delivery/flow.ts';
import type { PreflightOutcome } from '../delivery/preflight.ts';
import { PREFLIGHT_OUTCOMES } from '../delivery/preflight.ts';
import { approveAndSend, type Refusal } from '../delivery/send.ts';
import { patchOf } from '../git/change.ts';
import { codeBlock, codeSpan } from '../lib/markdown.ts';
import { prose, quote } from '../lib/prose.ts';
import { bullets, joinBlocks } from '../lib/text.ts';
import { allowsUnattendedPublishing, demandOf, disclosureFor } from '../policy/enforce.ts';
import { wantsOwnWords } from '../publish/body.ts';
import { DRAFT_FILE, OWN_WORDS } from '../publish/draft.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { isSkipped } from '../runtime/walk.ts';
import { runFilePath } from '../state/run-files.ts';
import { hasMoved } from './catch-up.ts';
import { escalate } from './ending.ts';
import { closingComment, contribution, harness, invitation, specFolder } from './facts.ts';
import { type Proposal, proposalOf } from './proposal.ts';
import { inline } from './record-text.ts';
import { say } from './thread.ts';

const WAITING = 'The delivery waits for whoever operates the agent, as it needs their own word.';

type Actions = Proposal['actions'];

const DELIVERY: Flow<Actions, 'moved'> = {
  actions: async (step) => (await currentProposal(step)).actions,
  preview: previewForOperator,
  approver: async (step) => ((await operatorsDuties(step)).length > 0 ? 'person' : 'invitation'),
  recheck: async (step) => ((await hasMoved(step)) ? pass('moved') : undefined),
};

export const hooks = {
  'deliver-contribution': hook(deliverContribution, {
    needs: [...PREPARED, contribution, harness, specFolder, statement, evidence, invitation],
    outcomes: ['done', 'moved', ...PREFLIGHT_OUTCOMES],
  }),
};

async function deliverContribution(step: Step): Promise<HookResult<'moved' | PreflightOutcome>> {
  const { run } = step;
  const change = await changeOf(step);
  if (change.files.length === 0) {
    return finish(step, '**Done,** with no change to deliver.', 'already_fixed');
  }
  const approver = approverOf(step);
  const sent = await approveAndSend(step, DELIVERY);
  if (sent.is === 'refused') return handleRefusal(step, sent);
  if (sent.is === 'held') {
    if (sent.result.kind === 'wait' && sent.result.on === 'person') await say(step, `operator ${change.head}`, WAITING);
    return sent.result;
  }
  const [{ commit }, opened] = sent.results;
  if (opened) {
    run.pull_request = { number: opened.number, url: opened.url };
    return finish(step, `**Delivered** as ${opened.url}.`, 'merge_ready');
  }
  const disclosure = disclosureFor(policy.of(step), approver !== undefined, approver);
  return finish(step, joinBlocks(`**Delivered** to this branch as ${commit}.`, disclosure), 'merge_ready');
}

async function currentProposal(step: Step): Promise<Proposal> {
  return proposalOf(step, await changeOf(step), approverOf(step));
}

/** Nobody where the gate was skipped, which only an authorized person can have done. */
function approverOf(step: Step): string | undefined {
  if (isSkipped(step.run, step.node)) return undefined;
  const last = contribution.of(step).feedback.findLast(({ node }) => node === step.node.id);
  if (last && last.stance !== 'changes-requested') return last.by;
  throw new Error('a delivery was reached without an approval');
}

function finish(step: Step, words: string, outcome: 'merge_ready' | 'already_fixed'): HookResult {
  const { run } = step;
  const place = run.pull_request?.url ?? run.issue?.url;
  run.ending = {
    outcome,
    reason: outcome === 'merge_ready' ? `It was delivered to ${place}.` : 'Nothing was changed.',
  };
  closingComment.set(step, words);
  return pass();
}

/** What no comment on the thread can settle, because it is said or signed in the operator's own name. */
async function operatorsDuties(step: Step): Promise<string[]> {
  const change = await changeOf(step);
  const { actions, declarations } = await currentProposal(step);
  const wasSeen = approverOf(step) !== undefined;
  const rules = policy.of(step);
  const duties = [
    demandOf(rules, 'dco') && 'The commits carry your sign-off under the Developer Certificate of Origin.',
    demandOf(rules, 'cla') && 'The project wants a CLA, which only you can sign.',
    wantsOwnWords(step) && actions.length > 1 && 'The project wants the description in your own words.',
    !wasSeen && !allowsUnattendedPublishing(rules) && "The project's policy wants a person to see the change first.",
    !wasSeen && workflowsIn(change).length > 0 && "It changes the project's workflows, and nobody has seen it.",
    ...declarations.map((text) => `The description declares: ${text}`),
  ];
  return duties.filter((duty) => typeof duty === 'string');
}

async function previewForOperator(step: Step, [, opening]: Actions): Promise<Preview> {
  const change = await changeOf(step);
  const { login } = project.of(step).viewer;
  const question = `Deliver ${change.changedLines} changed lines to ${step.run.issue?.url}, as ${login}?`;
  const summary = `${question}\n${bullets((await operatorsDuties(step)).map(inline))}`.trimEnd();
  const isUnwritten = opening?.body.includes(OWN_WORDS);
  return {
    reason: prose`The change is ready, and needs the person's own yes before it is delivered.`,
    summary,
    page: joinBlocks(
      summary,
      opening && `Into ${codeSpan(opening.baseBranch)}:\n\n${codeBlock(joinBlocks(opening.title, opening.body))}`,
      codeBlock(await patchOf(checkoutOf(step), change), 'diff'),
    ),
    draft: isUnwritten ? runFilePath(step.run.id, DRAFT_FILE) : undefined,
    fault: isUnwritten && prose`This project wants the description in the person's own words.`,
  };
}

async function handleRefusal(step: Step, { obstacle, failure }: Refusal): Promise<HookResult<'moved' | 'stop'>> {
  if (!obstacle) throw failure;
  if (obstacle.is === 'diverged' && (await hasMoved(step))) return pass('moved');
  return escalate(step, {
    outcome: 'undeliverable',
    reason: prose`The change could not be delivered:${quote(failure.reason)}`,
    need: `GitHub did not take the delivery, and somebody needs to clear the way. ${inline(failure.reason)}`,
  });
}
