// Names and files that a description speaks of, and that a round has taken out.

import { changeOf, checkoutOf } from '../contribution/context.ts';
import { type Change, changedPaths } from '../git/change.ts';
import { grep } from '../git/search.ts';
import { splitLines } from '../lib/text.ts';
import type { Step } from '../runtime/hook.ts';
import { publishedChange } from './published.ts';

const CODE_SPAN = /`[^`\n]+`/g;
const NAME = /\b[A-Za-z_]\w*/g;

type Addition = Change & { patch: string };

export async function removedNames(step: Step, text: string, addition: Addition): Promise<string[]> {
  const changed = changedPaths(await changeOf(step));
  const dropped = changedPaths(await publishedChange(step)).filter((path) => !changed.includes(path));
  const files = dropped.filter((path) => text.includes(path));
  return [...files, ...(await removedFromCode(step, text, addition, [...changedPaths(addition), ...changed]))];
}

/** Those that the round's removed lines hold, and none of these files holds any longer. */
async function removedFromCode(step: Step, text: string, addition: Addition, paths: string[]): Promise<string[]> {
  const removedLines = splitLines(addition.patch).filter((line) => line.startsWith('-') && !line.startsWith('--- '));
  const removed = new Set(namesIn(removedLines));
  const suspects = [...new Set(namesIn(text.match(CODE_SPAN) ?? []))].filter((name) => removed.has(name));
  if (suspects.length === 0) return [];
  const flags = ['--no-color', '--no-line-number', '--no-column', '-I', '-h', '-o', '-w'];
  const patterns = suspects.flatMap((name) => ['-e', name]);
  const places = [addition.head, '--', ...paths.map((path) => `:(literal)${path}`)];
  const kept = new Set(splitLines(await grep(checkoutOf(step), [...flags, ...patterns, ...places])));
  return suspects.filter((name) => !kept.has(name));
}

function namesIn(lines: readonly string[]): string[] {
  return lines.flatMap((line) => line.match(NAME) ?? []);
}
