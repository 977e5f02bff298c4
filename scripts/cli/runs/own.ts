// `start --from` and `--about`: their flags, and the questions about the person's work in their own terminal.
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import type { OwnStart } from '../../contribution/own.ts';
import { MAX_HINT_LENGTH } from '../../contribution/steering.ts';
import { Failure } from '../../lib/errors.ts';
import type { Target } from '../../lib/repo.ts';
import { abridged } from '../../lib/text.ts';
import { readClone } from '../../own/clone.ts';
import { cloneOf } from '../../own/declare.ts';
import { type Move, submitting } from '../../runtime/moves.ts';
import { readRun } from '../../state/runs.ts';
import { askInTerminal } from '../person.ts';

const MAX_LISTED = 50;
const EXTENTS = ['none', 'some', 'all'];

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
  const reply = (await askInTerminal('Did AI write [n]one, [s]ome or [a]ll of your work? ')).toLowerCase();
  const ai = EXTENTS.find((extent) => reply !== '' && extent.startsWith(reply));
  if (!ai) return undefined;
  const detail = ai !== 'none' && (await askInTerminal('Which tool, and for what? This is published. [Enter] skips: '));
  const paths = abridged(
    edited.map(({ path }) => `  ${path}`),
    MAX_LISTED,
  );
  const edits =
    paths.length === 0 || !/^n/i.test(await askInTerminal(`${paths.join('\n')}\nDo these edits go? [Y/n] `));
  const answer = { ai, detail: detail || undefined, edits, untracked: await chooseFiles(untracked) };
  return submitting({ text: JSON.stringify(answer) });
}

async function chooseFiles(paths: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const listing = abridged(
    paths.map((path, index) => `  ${index + 1} ${path}`),
    MAX_LISTED,
  ).join('\n');
  const reply = await askInTerminal(`${listing}\nWhich untracked files go? Give numbers or paths. [Enter] for none: `);
  return (reply.match(/[^\s,]+/g) ?? []).map((word) => paths[Number(word) - 1] ?? word);
}
