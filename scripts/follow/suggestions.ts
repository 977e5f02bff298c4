// A suggested change is applied by code, so that it arrives exactly as the reviewer wrote it.
import { existsSync, lstatSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tryGit } from '../git/git.ts';
import { parseMarkdown } from '../lib/markdown.ts';
import { oneLine } from '../lib/text.ts';
import type { NewComment } from './comments.ts';

interface Suggestion {
  number: number;
  path: string;
  first: number;
  last: number;
  text: string;
}

/**
 * Returns the numbers of the comments whose suggestion is now in the checkout. `reviewed` is the commit that their
 * lines refer to. A file that differs from it, and a suggestion that overlaps another, are left to the builder.
 */
export async function applySuggestions(
  checkout: string,
  reviewed: string,
  comments: readonly NewComment[],
): Promise<number[]> {
  const suggestions = comments.flatMap(suggestionIn).sort((one, other) => other.last - one.last);
  const applied: number[] = [];
  for (const path of new Set(suggestions.map((suggestion) => suggestion.path))) {
    if (!(await isAsReviewed(checkout, reviewed, path))) continue;
    const here = suggestions.filter((suggestion) => suggestion.path === path);
    applied.push(...applyToFile(join(checkout, path), here));
  }
  return applied;
}

/** The comment suggests lines that its file does not hold. */
export function lacksSuggestion(checkout: string, comment: NewComment): boolean {
  return suggestionIn(comment).some(({ path, text }) => {
    const file = join(checkout, path);
    return (
      !lstatSync(file, { throwIfNoEntry: false })?.isFile() ||
      !oneLine(readFileSync(file, 'utf8')).includes(oneLine(text))
    );
  });
}

function suggestionIn({ number, speaker, thread, body }: NewComment): Suggestion[] {
  const [block, second] = parseMarkdown(body).filter(
    ({ type, info, level }) => type === 'fence' && level === 0 && info.trim() === 'suggestion',
  );
  if (!block || second || speaker !== 'maintainer' || !thread?.line || thread.diffSide !== 'RIGHT') return [];
  return [
    { number, path: thread.path, first: thread.startLine ?? thread.line, last: thread.line, text: block.content },
  ];
}

/** The path is outside text, so it must name a file of that commit, and lead through no link. */
async function isAsReviewed(checkout: string, reviewed: string, path: string): Promise<boolean> {
  const file = join(checkout, path);
  const stored = await tryGit(checkout, [
    'rev-parse',
    '--verify',
    '--quiet',
    '--end-of-options',
    `${reviewed}:${path}`,
  ]);
  if (!stored.ok || !existsSync(file) || realpathSync(file) !== join(realpathSync(checkout), path)) return false;
  return (await tryGit(checkout, ['hash-object', '--', path])).stdout === stored.stdout;
}

/** From the bottom up, so that line numbers hold. Latin-1 carries every other byte through unchanged. */
function applyToFile(file: string, suggestions: Suggestion[]): number[] {
  const lines = readFileSync(file, 'latin1').split(/(?<=\n)/);
  const ending = lines[0]?.endsWith('\r\n') ? '\r\n' : '\n';
  const applied: number[] = [];
  let ceiling = lines.length;
  for (const { number, first, last, text } of suggestions) {
    if (last > ceiling || first > last) continue;
    const replacement = Buffer.from(text).toString('latin1');
    const fitted = lines[last - 1]?.endsWith('\n') ? replacement : replacement.replace(/\n$/, '');
    lines.splice(first - 1, last - first + 1, fitted.replaceAll('\n', ending));
    ceiling = first - 1;
    applied.push(number);
  }
  writeFileSync(file, lines.join(''), 'latin1');
  return applied;
}
