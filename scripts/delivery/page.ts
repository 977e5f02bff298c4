// What the previews of a pull request and of a round are both made of.
import type { ChangedFile } from '../git/change.ts';
import { inertText } from '../lib/markdown.ts';
import { bullets, joinBlocks, oneLine } from '../lib/text.ts';

export function renderPage(heading: string, parts: Record<string, string | undefined>): string {
  const sections = Object.entries(parts).map(([title, body]) => body && `## ${title}\n\n${body}`);
  return `${joinBlocks(heading, ...sections)}\n`;
}

/** Plain text, which may come from outside, as a list. */
export function inertList(lines: readonly string[]): string {
  return bullets(lines.map((line) => inertText(oneLine(line))));
}

/** As "+12 -3". */
export function diffStat(files: readonly ChangedFile[]): string {
  const total = (key: 'added' | 'removed'): number => files.reduce((sum, file) => sum + file[key], 0);
  return `+${total('added')} -${total('removed')}`;
}
