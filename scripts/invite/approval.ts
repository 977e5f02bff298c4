// The two gates at which people answer what we have posted.

import { changeOf, checkoutOf } from '../contribution/context.ts';
import { project, work } from '../contribution/facts.ts';
import { patchOf } from '../git/change.ts';
import { codeBlock } from '../lib/markdown.ts';
import { paragraphs, prose, quote } from '../lib/prose.ts';
import { printable } from '../lib/terminal.ts';
import { clip, joinBlocks } from '../lib/text.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { readConfig } from '../state/config.ts';
import { mainSections, reviewSections, specFiles } from './artifact.ts';
import { sendBack } from './ending.ts';
import { contribution, harness, invitation, specFolder } from './facts.ts';
import { consensusOf } from './feedback.ts';
import { commandIn } from './keywords.ts';
import { commitSpecFiles, writeSpecFiles } from './spec-files.ts';
import { answersTo, ask, awaiting, hear, isQuotable, prompt, say, send } from './thread.ts';

/** What a comment holds, less room for our own words. Longer material goes out in several. */
const MAX_COMMENT_LENGTH = 55_000;
/** As much as a comment holds, cut at the end of a line where there is one. */
const PIECE = new RegExp(`[^]{1,${MAX_COMMENT_LENGTH}}(?<=\\n)|[^]{1,${MAX_COMMENT_LENGTH}}`, 'g');
const MAX_DIFF_COMMENTS = 5;
const MAX_FEEDBACK_LENGTH = 20_000;
const HOW = 'Reply `approved`, or `changes requested:` and what they are.';

export const hooks = {
  'publish-plan': hook(publishPlan, {
    needs: [contribution, invitation, harness, work, specFolder, project],
    gives: [prompt],
  }),
  'publish-results': hook(publishResults, {
    needs: [work, contribution, harness, specFolder, project, invitation],
    gives: [prompt],
  }),
  'classify-feedback': hook(classifyFeedback, {
    needs: [project, prompt, invitation, contribution, specFolder],
    outcomes: ['done', 'changes-requested', 'stop'],
  }),
};

async function publishPlan(step: Step): Promise<HookResult> {
  await publish(step, [await showing(step)], `**The plan is ready.** ${HOW}`);
  return pass();
}

async function publishResults(step: Step): Promise<HookResult> {
  const change = await changeOf(step);
  const patch = printable(await patchOf(checkoutOf(step), change));
  const pieces = patch.match(PIECE) ?? [];
  const parts = [
    await showing(step),
    ...pieces.slice(0, MAX_DIFF_COMMENTS).map((piece) => joinBlocks('## The diff', codeBlock(piece, 'diff'))),
  ];
  const news =
    pieces.length === 0
      ? '**The results are ready,** and there is no change to deliver.'
      : `**Commit ${change.head.slice(0, 12)} is ready,** and is delivered once it is approved.`;
  await publish(
    step,
    parts,
    joinBlocks(pieces.length > MAX_DIFF_COMMENTS && '**The diff is too long to show whole.**', `${news} ${HOW}`),
  );
  return pass();
}

/** Only answers below the last comment count, so all of it has been posted before any of them. */
async function publish(step: Step, parts: string[], question: string): Promise<void> {
  const key = `${step.node.id} ${contribution.of(step).returns.length}`;
  const asked = prompt.find(step);
  // The run has only been away to read the guides again, so the question and its answers stand.
  if (asked?.key.startsWith(key) && asked.bodies.at(-1)?.endsWith(question)) return;
  const fits = joinBlocks(...parts).length <= MAX_COMMENT_LENGTH;
  const bodies = [...parts, joinBlocks('---', question)];
  await ask(step, key, ...(fits ? [joinBlocks(...bodies)] : bodies));
}

/** The artifact itself or, where the repo keeps it in git, links to it on a branch of the fork that holds no code of ours. */
async function showing(step: Step): Promise<string> {
  const record = contribution.of(step);
  if (!harness.of(step).isAdopted) {
    return clip(joinBlocks(mainSections(record), reviewSections(record)), MAX_COMMENT_LENGTH);
  }
  const { branch, baseRef } = work.of(step);
  const commit = await commitSpecFiles(step, baseRef, `Show the contribution at ${step.node.id}`);
  const [{ repo }] = await send(step, [
    { kind: 'push', key: 'spec', repo: step.repo, branch: `${branch}-spec`, commit, rewrite: true },
  ]);
  const folder = `${(await step.github()).host.serverUrl}/${repo}/blob/${commit}/${encodeURI(specFolder.of(step))}`;
  const links = Object.keys(specFiles(record)).map((name) => `[${name}](${folder}/${name})`);
  return `See ${links.join(' and ')}.`;
}

async function classifyFeedback(step: Step): Promise<HookResult<'changes-requested' | 'stop'>> {
  const { run, node } = step;
  const { keywords } = readConfig();
  // Whoever edits a comment of ours, they no longer show what would be approved.
  const { answers } = await answersTo(step, await hear(step), ({ editor }) => editor !== undefined);
  // A no can come with a command, as in "Do not ship it. superhuman pause".
  const { stance, posts = [] } =
    consensusOf(answers.filter(({ body }) => commandIn(body, keywords) !== 'ambiguous')) ?? {};
  const last = posts.at(-1);
  if (!stance || !last || stance === 'withheld') {
    if (last) {
      await say(step, last.id, `[This comment](${last.url}) was not taken for an approval, so the work waits. ${HOW}`);
    }
    return awaiting(step, prose`approve or ask for changes`);
  }
  const { feedback } = contribution.of(step);
  for (const { author, url, body } of posts.filter((post) => !feedback.some(({ url }) => url === post.url))) {
    feedback.push({
      node: node.id,
      stance,
      by: author.login,
      url,
      text: body,
      isQuotable: await isQuotable(step, body),
    });
  }
  run.decisions[node.id] = { stance, by: last.author.login, url: last.url, comment: last.id };
  writeSpecFiles(step);
  if (stance !== 'changes-requested') return pass();
  const requests = posts.map(({ body }) => body);
  const details = paragraphs(
    prose`An authorized person asks for changes:`,
    ...requests.map((text) => quote(text, MAX_FEEDBACK_LENGTH)),
  );
  const points = await Promise.all(
    posts.map(async ({ body, url }) => ((await isQuotable(step, body)) ? body : `See ${url}`)),
  );
  return sendBack(step, stance, points, details);
}
