// Code checks what a finding rests on, and itself writes the lines of the comment that state it.
import { homedir, type } from 'node:os';
import type { FindingAnswer } from '../../schemas/types/answers/finding.ts';
import { runOn } from '../checks/checks.ts';
import { checkoutOf, issueNumberOf, workspaceOf } from '../contribution/context.ts';
import { commands } from '../contribution/facts.ts';
import { baseOf, fetchBase } from '../delivery/base.ts';
import { commitOf, git, isAncestor, refExists } from '../git/git.ts';
import { fetchIssue } from '../github/issue.ts';
import { Failure } from '../lib/errors.ts';
import { codeBlock, codeSpan } from '../lib/markdown.ts';
import { ours, type Prose, prose, quote, quoteCode } from '../lib/prose.ts';
import { printable } from '../lib/terminal.ts';
import { clipMiddle, hasQuotation, joinBlocks, oneLine } from '../lib/text.ts';
import { COMPILED_PROBE } from '../review/probe.ts';
import type { Step } from '../runtime/hook.ts';
import { stateRoot } from '../state/paths.ts';

const PROBE_SECONDS = 120;
const MAX_OUTPUT_LENGTH = 800;

type Kind = Exclude<FindingAnswer['kind'], 'nothing' | 'mistaken'>;

/** `lead` opens the comment and `evidence` closes it. Both are Markdown. */
type Checked = { lead?: string; evidence?: string } | { fault: Prose };

/** A commit to run the probe on, how the comment names it, and what the finding says must happen there. */
interface Trial {
  commit: string;
  name: string;
  must?: 'pass' | 'fail';
}

const CHECKS: Record<Kind, (step: Step<FindingAnswer>) => Promise<Checked>> = {
  already_fixed: checkFix,
  duplicate: checkDuplicate,
  not_reproducible: checkAbsence,
  decision: async (step) => (step.answer.probe ? probed(step, undefined, [await tipOf(step)]) : {}),
};

export async function checkEvidence(step: Step<FindingAnswer>, kind: Kind): Promise<Checked> {
  try {
    return await CHECKS[kind](step);
  } catch (error) {
    // The gate has refused the probe, or there is no such issue.
    if (!(error instanceof Failure) || !['refused', 'bad-input'].includes(error.kind)) throw error;
    return { fault: prose`The evidence could not be checked:${quote(error.message)}` };
  }
}

async function tipOf(step: Step): Promise<Trial> {
  const commit = await fetchBase(step);
  return { commit, name: `${codeSpan(baseOf(step).branch)} (${commit.slice(0, 10)})` };
}

async function checkFix(step: Step<FindingAnswer>): Promise<Checked> {
  const checkout = checkoutOf(step);
  const { commit: named } = step.answer;
  const tip = await tipOf(step);
  if (!named || !(await isAncestor(checkout, named, tip.commit)) || !(await refExists(checkout, `${named}^`))) {
    return { fault: prose`Give as commit the one in the base's history that fixed it.` };
  }
  const [commit, parent] = await Promise.all([commitOf(checkout, named), commitOf(checkout, `${named}^`)]);
  const name = commit.slice(0, 10);
  const [tag] = (await git(checkout, ['tag', '--contains', commit, '--sort=creatordate'])).split('\n');
  return probed(step, `This was fixed by ${name}${tag ? `, which is in ${codeSpan(tag)}` : ''}.`, [
    { commit: parent, name: `the commit before it (${parent.slice(0, 10)})`, must: 'fail' },
    ...(commit === tip.commit ? [] : [{ commit, name, must: 'pass' } as const]),
    { ...tip, must: 'pass' },
  ]);
}

async function checkAbsence(step: Step<FindingAnswer>): Promise<Checked> {
  const tip = await tipOf(step);
  return probed(step, `I could not reproduce this on ${tip.name}, on ${type()}.`, [{ ...tip, must: 'pass' }]);
}

async function checkDuplicate(step: Step<FindingAnswer>): Promise<Checked> {
  const { duplicate_of: number, quote: words = '' } = step.answer;
  if (!number || number === issueNumberOf(step))
    return { fault: prose`Give the other issue's number as duplicate_of.` };
  const other = await fetchIssue(await step.github(), step.repo, number);
  if (other.stateReason === 'DUPLICATE') return { fault: prose`#${number} is a duplicate itself. Name its original.` };
  const posts = [other.title, other.body, ...other.comments.map(({ body }) => body)];
  if (!posts.some((post) => hasQuotation(post, words))) {
    return { fault: prose`In quote, give exact words of #${number} that show it to be the same problem.` };
  }
  return { lead: `This looks like the same problem as #${number}.`, evidence: `There: ${codeSpan(oneLine(words))}` };
}

async function probed(step: Step<FindingAnswer>, lead: string | undefined, trials: Trial[]): Promise<Checked> {
  const { probe } = step.answer;
  if (!probe) return { fault: prose`Give probe.` };
  const results: string[] = [];
  for (const { commit, name, must } of trials) {
    step.progress(`Running the probe on ${commit.slice(0, 10)}.`);
    const options = { command: probe, timeoutSeconds: PROBE_SECONDS, alsoAllowed: [COMPILED_PROBE] };
    const { exitCode, timedOut, output } = await runOn(await workspaceOf(step), commands.of(step), commit, options);
    const end = timedOut ? `was stopped after ${PROBE_SECONDS} seconds` : `exits with ${exitCode}`;
    const shown = clipMiddle(withoutLocalPaths(output).trim(), MAX_OUTPUT_LENGTH);
    if (must && (must === 'pass') !== (exitCode === 0 && !timedOut)) {
      return {
        fault: prose`The probe must ${must} on ${ours(commit.slice(0, 10))}, and ${ours(end)}:${quoteCode(shown)}`,
      };
    }
    results.push(`On ${name} it ${end}.`, shown && codeBlock(shown));
  }
  const script = codeBlock(probe, 'sh');
  return { lead, evidence: joinBlocks('<details><summary>What was run</summary>', script, ...results, '</details>') };
}

/** A stack trace would tell the world the person's user name. */
function withoutLocalPaths(output: string): string {
  const folders = [stateRoot(), homedir()].filter((folder) => folder.length > 1);
  return folders.reduce((text, folder) => text.replaceAll(folder, '~'), printable(output));
}
