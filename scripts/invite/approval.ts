// The two gates at which people answer what we have posted.

import { changeOf, checkoutOf } from '../contribution/context.ts';
import { project, work } from '../contribution/facts.ts';
import { PREFLIGHT_OUTCOMES, type PreflightOutcome } from '../delivery/preflight.ts';
import { type Change, patchOf } from '../git/change.ts';
import type { Comment } from '../github/comments.ts';
import { secretFinder } from '../github/outbox/secrets.ts';
import { digestOf } from '../lib/digest.ts';
import { codeBlock } from '../lib/markdown.ts';
import { prose } from '../lib/prose.ts';
import { printable } from '../lib/terminal.ts';
import { bullets, clip, joinBlocks, plural } from '../lib/text.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { readConfig } from '../state/config.ts';
import { fingerprintOf, news } from './catch-up.ts';
import { commandIn } from './comments/keywords.ts';
import { type Consensus, consensusOf } from './comments/stance.ts';
import { sendBack } from './ending.ts';
import { contribution, harness, invitation, specFolder } from './facts.ts';
import { answersTo, ask, hint } from './prompt.ts';
import { homeOf } from './proposal.ts';
import { folded, inline, planSections, specFiles } from './record-text.ts';
import { commitSpecFiles, writeSpecFiles } from './spec-files.ts';
import { status } from './status.ts';
import { acknowledge, awaiting, isQuotable, readThread, send } from './thread.ts';

/** What a comment holds, less room for our own words. A longer diff goes out in several. */
const MAX_PIECE_LENGTH = 55_000;
/** The question may have to share its comment with the status. */
const MAX_MATERIAL_LENGTH = 20_000;
/** As much as a comment holds, cut at the end of a line where there is one. */
const PIECE = new RegExp(`[^]{1,${MAX_PIECE_LENGTH}}(?<=\\n)|[^]{1,${MAX_PIECE_LENGTH}}`, 'g');
const MAX_DIFF_COMMENTS = 5;
const HOW = 'Reply `approved`, or `changes requested:` and what they are.';

const PUBLISHING = {
  needs: [contribution, invitation, harness, work, specFolder, project],
  outcomes: ['done', ...PREFLIGHT_OUTCOMES],
} as const;

export const hooks = {
  'publish-plan': hook(publishPlan, PUBLISHING),
  'publish-results': hook(publishResults, PUBLISHING),
  'classify-feedback': hook(classifyFeedback, {
    needs: [project, invitation, contribution, specFolder],
    outcomes: ['done', 'changes-requested', 'stop'],
  }),
};

async function publishPlan(step: Step): Promise<HookResult<PreflightOutcome>> {
  const { plan } = contribution.of(step);
  const material = harness.of(step).isAdopted
    ? await linksTo(step)
    : plan && clip(planSections(plan).replace(/^## (.*)/gm, '**$1**'), MAX_MATERIAL_LENGTH);
  return (
    (await ask(step, keyOf(step, digestOf([plan])), joinBlocks(`**The plan is ready.** ${HOW}`, material))) ?? pass()
  );
}

async function publishResults(step: Step): Promise<HookResult<PreflightOutcome>> {
  const change = await changeOf(step);
  const { briefing } = contribution.of(step).results ?? {};
  const headline =
    change.files.length === 0
      ? '**The results are ready,** and there is no change to deliver.'
      : `**Commit ${change.head.slice(0, 12)} is ready,** and is delivered once it is approved.`;
  const { before = [], within } = harness.of(step).isAdopted
    ? { within: await linksTo(step, change) }
    : await diffOf(step, change);
  const statusUrl = status.find(step)?.url;
  const question = joinBlocks(
    `${headline} ${HOW}`,
    news.find(step),
    statusUrl && `The summary, the proof and the reviews are in [the status comment](${statusUrl}).`,
    briefing && bullets(briefing.attention.map(inline)),
    within,
  );
  const held = await ask(step, keyOf(step, await fingerprintOf(step)), ...before, question);
  if (!held) news.clear(step);
  return held ?? pass();
}

/** An approval is for one goal, one round of work and one plan or patch. It outlasts a move of the branch below it. */
function keyOf(step: Step, subject: string): string {
  const { replaced = [], returns } = contribution.of(step);
  return `${step.node.id} ${replaced.length} ${returns.length} ${subject}`;
}

/** Folded into the question or, where it is long, in comments before that. */
async function diffOf(step: Step, change: Change): Promise<{ before?: string[]; within?: string }> {
  const patch = printable(withoutSecrets(await patchOf(checkoutOf(step), change), (await step.github()).token));
  const title = `The diff: ${plural(change.changedLines, 'line')} in ${plural(change.files.length, 'file')}`;
  const pieces = (patch.match(PIECE) ?? []).map((piece) => folded(title, codeBlock(piece, 'diff')));
  if (patch.length <= MAX_MATERIAL_LENGTH) return { within: pieces[0] };
  const within = pieces.length > MAX_DIFF_COMMENTS ? '**The diff is too long to show whole.**' : 'The diff is above.';
  return { before: pieces.slice(0, MAX_DIFF_COMMENTS), within };
}

/** The outbox would refuse the whole question for one such line, even if the change only removes it. */
function withoutSecrets(patch: string, token: string): string {
  const find = secretFinder(token);
  const masked = (text: string, part: string): string => {
    const [secret] = find(text);
    return secret ? `${text.charAt(0)}[left out: this ${part} holds ${secret.what}]\n` : text;
  };
  // A private key spans lines, so only its hunk shows it.
  const hunks = patch.split(/^(?=@@ |diff --git )/m);
  return hunks
    .map((hunk) =>
      masked(
        hunk.replace(/.*\n?/g, (line) => masked(line, 'line')),
        'hunk',
      ),
    )
    .join('');
}

/** Where the repo keeps the files in git, they and the change are read there, on a branch that starts no workflow. */
async function linksTo(step: Step, change?: Change): Promise<string> {
  const { branch, baseRef } = work.of(step);
  const commit = await commitSpecFiles(step, change?.head ?? baseRef, `Show the work at ${step.node.id} [skip ci]`);
  const [{ repo }] = await send(step, [
    { kind: 'push', key: 'spec', repo: step.repo, branch: `${branch}-spec`, ...homeOf(step), commit, rewrite: true },
  ]);
  const root = `${(await step.github()).host.serverUrl}/${repo}`;
  const folder = `${root}/blob/${commit}/${encodeURI(specFolder.of(step))}`;
  const links = Object.keys(specFiles(contribution.of(step))).map((name) => `[${name}](${folder}/${name})`);
  if (change?.files.length) links.unshift(`[the diff](${root}/compare/${change.base}...${change.head})`);
  return `See ${links.join(', ')}.`;
}

async function classifyFeedback(step: Step): Promise<HookResult<'changes-requested' | 'stop'>> {
  const { answers } = await answersTo(step, await readThread(step));
  const consensus = consensusAmong(answers);
  if (!consensus || consensus.stance === 'withheld') {
    await hint(step, answers, HOW);
    return awaiting(step, prose`approve or ask for changes`);
  }
  return takeFeedback(step, consensus);
}

/** A no can come with a command, as in "Do not ship it. superhuman pause". */
export function consensusAmong(answers: Comment[]): Consensus | undefined {
  const { keywords } = readConfig();
  return consensusOf(answers.filter(({ body }) => commandIn(body, keywords) !== 'ambiguous'));
}

export async function takeFeedback(
  step: Step,
  { stance, posts }: Consensus,
): Promise<HookResult<'changes-requested' | 'stop'>> {
  const { run, node } = step;
  const { feedback } = contribution.of(step);
  await acknowledge(step, posts);
  const points: string[] = [];
  for (const { id, author, url, body } of posts) {
    const source = { by: author.login, url, isQuotable: await isQuotable(step, body) };
    if (!feedback.some((known) => known.url === url)) feedback.push({ node: node.id, stance, text: body, ...source });
    run.decisions[node.id] = { stance, by: author.login, url, comment: id };
    points.push(source.isQuotable ? body : `See ${url}`);
  }
  writeSpecFiles(step);
  if (stance !== 'changes-requested') return pass();
  return sendBack(step, stance, points, prose`An authorized person asks for changes, in their latest comments.`);
}
