// `start --from` and `--about`: their flags, and the questions about the person's work in their own terminal.
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import type { OwnStart } from '../../contribution/own.ts';
import { MAX_HINT_LENGTH } from '../../contribution/steering.ts';
import { Failure } from '../../lib/errors.ts';
import type { Target } from '../../lib/repo.ts';
import { printable } from '../../lib/terminal.ts';
import { abridged } from '../../lib/text.ts';
import { readClone } from '../../own/clone.ts';
import { cloneOf, detailFault, unknownAmong } from '../../own/declare.ts';
import { type Move, submitting } from '../../runtime/moves.ts';
import { readRun } from '../../state/runs.ts';
import { askInTerminal } from '../person.ts';

const MAX_LISTED = 50;
const EXTENTS = ['none', 'some', 'all'];
const YES = /^y(?:es)?$/i;
const NO = /^n(?:o|one)?$/i;

export function addOwnFlags(command: Command): Command {
  return command
    .option('--from <path>', 'send your own work: the branch and the uncommitted edits of this clone', parseText)
    .option('--branch <name>', 'with --from, a branch other than the one checked out', parseText)
    .option('--about <text>', 'a bug that has no issue, in your words', parseText);
}

function parseText(text: string): string {
  if (text.trim() !== '' && text.length <= MAX_HINT_LENGTH) return text;
  throw new InvalidArgumentError(`Give from 1 to ${MAX_HINT_LENGTH} characters.`);
}

export async function ownStartOf(target: Target | undefined, flags: OwnStart): Promise<OwnStart | undefined> {
  const { from, branch, about } = flags;
  if (branch && !from) throw new Failure('bad-input', '--branch needs --from.', 'Give the clone that holds it.');
  if (!from && !about) return undefined;
  if (!target) throw new Failure('bad-input', `--${from ? 'from' : 'about'} needs a repo.`, 'Name it as owner/name.');
  if (about && target.number !== undefined) {
    throw new Failure('bad-input', '--about is for a bug that has no issue.', 'With an issue, use --hint.');
  }
  // The model passes a path in quotes, in which no shell expands a tilde.
  const clone = from ? await readClone(resolve(from.replace(/^~(?=\/|$)/, homedir)), branch) : undefined;
  return { from: clone?.path, branch, about: about?.trim() };
}

/** Gives nothing if the person leaves it for later. */
export async function declareInTerminal(id: string): Promise<Move | undefined> {
  const { edited, untracked } = await cloneOf({ run: readRun(id) });
  const extent = await askUntilValid('Did AI write [n]one, [s]ome or [a]ll of your work? ', (reply) =>
    extentOf(reply) ? undefined : 'Answer none, some or all. [Enter] leaves it for later.',
  );
  if (extent === '') return undefined;
  const ai = extentOf(extent);
  const detail =
    ai !== 'none' && (await askUntilValid('Which tool, and for what? This is published. [Enter] skips: ', detailFault));
  const edits = await includesEdits(edited.map(({ path }) => path));
  const answer = { ai, detail: detail || undefined, edits, untracked: await chooseFiles(untracked) };
  return submitting({ text: JSON.stringify(answer) });
}

/** An empty reply is always taken, since a closed terminal gives no other. */
async function askUntilValid(question: string, faultOf: (reply: string) => string | undefined): Promise<string> {
  let reply = await askInTerminal(question);
  while (reply !== '' && faultOf(reply)) reply = await askInTerminal(`${faultOf(reply)}\n${question}`);
  return reply;
}

function extentOf(reply: string): string | undefined {
  return EXTENTS.find((extent) => extent.startsWith(reply.toLowerCase()));
}

async function includesEdits(paths: string[]): Promise<boolean> {
  if (paths.length === 0) return true;
  printList(paths);
  const question = 'Include these uncommitted edits in the pull request? Your clone keeps them either way. [Y/n] ';
  const reply = await askUntilValid(question, (text) =>
    YES.test(text) || NO.test(text) ? undefined : 'Answer y or n.',
  );
  return !NO.test(reply);
}

async function chooseFiles(paths: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  printList(paths.map((path, index) => `${index + 1} ${path}`));
  const namesIn = (reply: string): string[] => {
    if (unknownAmong([reply], paths).length === 0 && !paths[Number(reply) - 1]) return [reply];
    return NO.test(reply) ? [] : (reply.match(/[^\s,]+/g) ?? []).map((word) => paths[Number(word) - 1] ?? word);
  };
  const question = 'Which untracked files should it include? Give numbers or paths. [Enter] for none: ';
  const reply = await askUntilValid(question, (text) => {
    const unknown = unknownAmong(namesIn(text), paths);
    return unknown.length > 0 ? `Not among the untracked files: ${unknown.join(', ')}` : undefined;
  });
  return namesIn(reply);
}

function printList(items: string[]): void {
  for (const item of abridged(items, MAX_LISTED)) process.stderr.write(`  ${printable(item)}\n`);
}
