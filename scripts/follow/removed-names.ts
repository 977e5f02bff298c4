// Names that a description gives as code, and that a round has taken out.

import { changeOf, checkoutOf } from '../contribution/context.ts';
import { type Change, changedPaths } from '../git/change.ts';
import { tryGit } from '../git/git.ts';
import { splitLines } from '../lib/text.ts';
import type { Step } from '../runtime/hook.ts';

const CODE_SPAN = /`[^`\n]+`/g;
const NAME = /\b[A-Za-z_]\w*/g;

/** Those that the round's removed lines hold, and no file of the round or of the pull request holds any longer. */
export async function removedNames(step: Step, text: string, addition: Change & { patch: string }): Promise<string[]> {
  const removedLines = splitLines(addition.patch).filter((line) => line.startsWith('-') && !line.startsWith('--- '));
  const removed = new Set(namesIn(removedLines));
  const suspects = [...new Set(namesIn(text.match(CODE_SPAN) ?? []))].filter((name) => removed.has(name));
  if (suspects.length === 0) return [];
  const paths = [...changedPaths(addition), ...changedPaths(await changeOf(step))].map((path) => `:(literal)${path}`);
  const flags = ['--no-color', '--no-line-number', '--no-column', '-I', '-h', '-o', '-w', '-F'];
  const patterns = suspects.flatMap((name) => ['-e', name]);
  const { stdout } = await tryGit(checkoutOf(step), ['grep', ...flags, ...patterns, addition.head, '--', ...paths]);
  const kept = new Set(splitLines(stdout));
  return suspects.filter((name) => !kept.has(name));
}

function namesIn(lines: readonly string[]): string[] {
  return lines.flatMap((line) => line.match(NAME) ?? []);
}
