import type { RoundRequestAnswer } from '../../schemas/types/answers/round-request.ts';
import { auditNotes } from '../build/audit.ts';
import { evidence } from '../build/evidence.ts';
import { signsOff } from '../contribution/commits.ts';
import { changeOf, checkoutOf, pullRequestOf } from '../contribution/context.ts';
import { description, PREPARED, policy, project, work } from '../contribution/facts.ts';
import { seekApproval } from '../delivery/approve.ts';
import { cautionsOf } from '../delivery/cautions.ts';
import type { Flow, Preview } from '../delivery/flow.ts';
import { mayBeOut } from '../delivery/outbox.ts';
import type { PreflightOutcome } from '../delivery/preflight.ts';
import { PREFLIGHT_OUTCOMES } from '../delivery/preflight.ts';
import type { Change } from '../git/change.ts';
import { changedPaths, touchedPaths } from '../git/change.ts';
import { readCommits } from '../git/history.ts';
import type { Action, Approver } from '../github/outbox/actions.ts';
import { cardsBrokenBy } from '../lessons/for-run.ts';
import { withoutDelimiters } from '../lib/delim.ts';
import { codeBlock, codeSpan } from '../lib/markdown.ts';
import { list, ours, paragraphs, prose } from '../lib/prose.ts';
import { allowsUnattendedPublishing, demandOf } from '../policy/enforce.ts';
import { testingNote } from '../publish/testing-note.ts';
import { reviewOf, SELF_REVIEWED } from '../review/record.ts';
import { approvalOf, askPerson } from '../runtime/consent.ts';
import { block, type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { readConfig } from '../state/config.ts';
import { runFilePath } from '../state/run-files.ts';
import { bodyOf, summaryOf } from './description.ts';
import { REPLIES_FILE, YOUR_WORDS } from './draft.ts';
import { operationsOf } from './operations.ts';
import { noteRequest } from './own-request.ts';
import { type RoundPreview, renderRound, summariseRound } from './preview.ts';
import { roundActionsOf } from './proposal.ts';
import { additionOf, publishedChange } from './published.ts';
import { removedNames } from './removed-names.ts';
import { describeRewrite, isRewritten, rewritingObstacle } from './rewritten.ts';
import { closeRound, followedOf, round, setWorkAside } from './round.ts';
import { editsOf, textsOf } from './words.ts';

export const ROUND: Flow<Action[], 'stuck'> = { actions: roundActionsOf, preview, approver: approverOf, recheck };

export const hooks = {
  'take-round-request': hook(takeRequest, {
    answer: 'round-request',
    needs: [...PREPARED, round],
    drops: { skip: [round] },
    outcomes: ['done', 'again', 'skip'],
  }),
  'ask-to-send': hook(askToSend, {
    needs: [...PREPARED, round, description],
    drops: { nothing: [round] },
    outcomes: ['done', 'nothing', 'stuck', ...PREFLIGHT_OUTCOMES],
  }),
  'name-obstacle': hook(nameObstacle, { needs: [round] }),
  'ask-to-skip': hook(askToSkip, { needs: [round, project, work], drops: [round], outcomes: ['skip'] }),
};

async function takeRequest(step: Step<RoundRequestAnswer | undefined>): Promise<HookResult<'again' | 'skip'>> {
  delete step.run.faults;
  if (!step.answer) return pass();
  if (step.answer.about === 'skip') return skip(step);
  const faults = await noteRequest(step, step.answer);
  return faults.length > 0 ? block(...faults) : pass('again');
}

async function skip(step: Step): Promise<HookResult<'skip'>> {
  await setWorkAside(step);
  closeRound(step);
  return pass('skip');
}

async function askToSend(step: Step): Promise<HookResult<'nothing' | 'stuck' | PreflightOutcome>> {
  const hasDoubts = round.of(step).comments.some(({ reading }) => reading?.trust === 'ambiguous');
  if (hasDoubts || mayBeOut(step) || (await roundActionsOf(step, 'person')).length > 0)
    return seekApproval(step, ROUND);
  closeRound(step);
  return pass('nothing');
}

async function recheck(step: Step): Promise<HookResult<'stuck'> | undefined> {
  const obstacle = await rewritingObstacle(step);
  if (!obstacle) return undefined;
  round.of(step).obstacle = String(obstacle);
  return pass('stuck');
}

async function preview(step: Step, actions: Action[]): Promise<Preview> {
  const shown = await previewOf(step, actions);
  if (shown.push && reviewOf(step)?.isIndependent === false) shown.cautions.push(SELF_REVIEWED);
  return {
    reason: prose`Nothing is sent until the person approves. Unlike skip, an abort stops following the pull request.`,
    summary: summariseRound(shown),
    page: renderRound(shown),
    draft: round.of(step).written && runFilePath(step.run.id, REPLIES_FILE),
    fault: lacksOwnWords(step) && prose`A reply has to be in the person's own words. Do not write it for them.`,
  };
}

/** A description that says the person approved the change must stay true of all of it. */
async function approverOf(step: Step): Promise<Approver> {
  const isAllowed = readConfig().publish === 'auto' && allowsUnattendedPublishing(policy.of(step));
  if (!isAllowed || !description.of(step).isUnattended) return 'person';
  const actions = await roundActionsOf(step, 'person');
  const { cautions, notes } = await previewOf(step, actions);
  const isFlagged = [...cautions, ...notes, ...Object.keys(editsOf(step))].length > 0;
  return isFlagged || lacksOwnWords(step) ? 'person' : 'setting';
}

function lacksOwnWords(step: Step): boolean {
  return Object.values(textsOf(step)).some((text) => text.includes(YOUR_WORDS));
}

async function previewOf(step: Step, actions: Action[]): Promise<RoundPreview> {
  const { comments, notes, pathsBeforeMerge, published } = round.of(step);
  const isPushing = actions.some(({ kind }) => kind === 'push');
  const addition = isPushing ? await additionOf(step) : undefined;
  const tested = evidence.find(step);
  const commits = await readCommits(checkoutOf(step), ['HEAD', '--not', published, '--remotes']);
  const body = actions.find((action) => action.kind === 'edit-pull-request')?.body ?? bodyOf(step);
  // The note on testing is code's, and may name a prefix of several tests.
  const words = tested ? body.replace(testingNote(tested), '') : body;
  const gone = addition ? await removedNames(step, words, addition) : [];
  return {
    url: pullRequestOf(step).url,
    login: project.of(step).viewer.login,
    actions,
    comments,
    texts: textsOf(step),
    description: bodyOf(step),
    push: addition && {
      ...addition,
      messages: commits.map(({ message }) => message),
      mergesBase: pathsBeforeMerge !== undefined,
      operations: operationsOf(step).map((operation) => operation.do),
      rewrite: (await isRewritten(step)) ? await describeRewrite(step) : undefined,
      tested: tested
        ? `${testingNote(tested)}${tested.receipt.sandboxed ? '' : ' The checks ran without a sandbox.'}`
        : '',
    },
    cautions: [
      ...wordCautions(step),
      ...(gone.length > 0 ? [`The description names what this push removes: ${gone.map(codeSpan).join(', ')}.`] : []),
      ...(addition
        ? [...cautionsOf(step, addition, await expectedPaths(step, addition)), ...(await pushCautions(step))]
        : []),
    ],
    notes: [...notes, ...auditNotes(step)],
  };
}

/** Those that the pull request changes already, and those that a maintainer names in this round. */
async function expectedPaths(step: Step, addition: Change): Promise<string[]> {
  const said = round.of(step).comments.flatMap(({ speaker, body }) => (speaker === 'maintainer' ? body : []));
  const named = changedPaths(addition).filter((path) => said.some((body) => body.includes(path)));
  return [...touchedPaths(await publishedChange(step)), ...named];
}

function wordCautions(step: Step): string[] {
  const { comments, cautions, written, pullRequest } = round.of(step);
  const flagged = comments.flatMap(({ number, speaker, reading }) => {
    if (reading?.trust === 'ambiguous') return `Read comment ${number} yourself: its purpose is in doubt.`;
    if (reading?.action === 'person') return `Comment ${number} asks for something that only you can do.`;
    const isActedOn = reading !== undefined && reading.action !== 'none';
    return isActedOn && speaker !== 'maintainer'
      ? `Comment ${number} gets ${reading.action === 'change' ? 'a change' : 'an answer'}, and is not a maintainer's.`
      : [];
  });
  const mayBeStale =
    written?.texts.description !== undefined && (written.over !== pullRequest.body || !summaryOf(step));
  return [
    ...cautions,
    ...flagged,
    ...(mayBeStale ? ['The description is not ours to rewrite. Check that it is still true.'] : []),
  ];
}

async function pushCautions(step: Step): Promise<string[]> {
  const broken = await cardsBrokenBy(step, await changeOf(step));
  return [
    broken.length > 0 && 'It breaks a convention that maintainers have asked for again and again.',
    (demandOf(policy.of(step), 'dco') !== undefined || signsOff.find(step) === true) &&
      'By approving you sign off each commit under the Developer Certificate of Origin.',
  ].filter((line) => line !== false);
}

/** A node that ran out of tries leaves its faults, and an audit that blocks leaves an ending. */
function nameObstacle(step: Step): HookResult {
  const { run } = step;
  const refusals = paragraphs(
    prose`The gates refused the model's answers too many times.`,
    list((run.faults ?? []).map(ours)),
  );
  round.of(step).obstacle ??= run.ending?.reason ?? String(refusals);
  delete run.ending;
  delete run.faults;
  return pass();
}

async function askToSkip(step: Step): Promise<HookResult<'skip'>> {
  const { obstacle = '' } = round.of(step);
  const subject = { skip: followedOf(step).rounds, obstacle };
  if (approvalOf(step, subject)) return skip(step);
  const question = 'Leave it for you to answer by hand, and go on following?';
  const summary = `A round on ${pullRequestOf(step).url} cannot be finished. ${question}`;
  return askPerson(step, {
    subject,
    reason: paragraphs(prose`This round cannot be finished. The person can give a hint, or skip it.`, ours(obstacle)),
    summary,
    preview: `# A round is stuck\n\n${summary}\n\n${codeBlock(withoutDelimiters(obstacle))}`,
  });
}
