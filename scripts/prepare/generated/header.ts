import type { Checkout } from '../../git/checkout.ts';

const USUAL_HEADER_BYTES = 4 * 1024;
/** Room for the whole of the GPL. */
const MAX_HEADER_BYTES = 64 * 1024;

const SLASHES = String.raw`//.*|/\*[\s\S]*?(?:\*/|$(?![\s\S]))`;
const HASH = '#.*';
const block = (open: string, close: string): string => String.raw`${open}[\s\S]*?(?:${close}|$(?![\s\S]))`;
const MARKUP = block('<!--', '-->');

/** Lines that a language wants first, so that a generator's notice may stand after them. */
const PREAMBLE = [
  String.raw`#!.*|<\?php|<\?xml.*?\?>|<!DOCTYPE[^>]*>|---$|@echo off`,
  String.raw`['"]use \w+['"];?|package [\w.]+;?$|#\s*(?:pragma once|ifndef \w+|define \w+$)`,
].join('|');

const COMMENTS_BY_ENDING: [endings: string, comment: string][] = [
  ['c h cc cpp cxx hh hpp hxx m mm inc go rs java kt scala swift cs dart js jsx mjs cjs ts tsx mts cts css', SLASHES],
  ['py pyi', `${HASH}|${block('r?"""', '"""')}|${block("r?'''", "'''")}`],
  ['md markdown html htm xml svg vue svelte', MARKUP],
  ['mdx', `${MARKUP}|${block(String.raw`\{/\*`, String.raw`\*/\}`)}`],
  ['rst', String.raw`\.\.(?: .*)?(?:\r?\n +.*)*`],
  ['sql lua hs elm', `--.*|${SLASHES}`],
];
const RARER_LINES = String.raw`;.*|%.*|\.\\".*|dnl .*|@?(?:rem|REM) .*`;
const ANY_COMMENT = `${HASH}|${SLASHES}|${MARKUP}|${RARER_LINES}|${block('=begin', '=end')}`;

const partOfHeader = (comment: string): RegExp => new RegExp(String.raw`\s*(?:${PREAMBLE}|(${comment}))`, 'gmy');
const ANY_PART = partOfHeader(ANY_COMMENT);
const PARTS = new Map(
  COMMENTS_BY_ENDING.flatMap(([endings, comment]) => {
    const part = partOfHeader(comment);
    return endings.split(' ').map((ending) => [ending, part]);
  }),
);

const FRONT_MATTER = /^---\r?\n([\s\S]*?)\n---/;

/** The comments that stand before a file's first line of code. */
export function readHeader(checkout: Pick<Checkout, 'read'>, path: string): string {
  const start = checkout.read(path, USUAL_HEADER_BYTES) ?? '';
  const { comments, rest } = splitHeader(path, start);
  const mayGoOn = start.length > USUAL_HEADER_BYTES / 4 && !rest.trimStart().includes('\n');
  return mayGoOn && comments ? splitHeader(path, checkout.read(path, MAX_HEADER_BYTES) ?? '').comments : comments;
}

function splitHeader(path: string, text: string): { comments: string; rest: string } {
  const ending = path.slice(path.lastIndexOf('.') + 1).toLowerCase();
  const frontMatter = /^(?:mdx?|markdown)$/.test(ending) ? (FRONT_MATTER.exec(text)?.[0] ?? '') : '';
  const comments: string[] = [...(frontMatter.match(/^#.*/gm) ?? [])];
  let end = frontMatter.length;
  for (const [part, comment] of text.slice(end).matchAll(PARTS.get(ending) ?? ANY_PART)) {
    if (comment) comments.push(comment);
    end += part.length;
  }
  return { comments: comments.join('\n'), rest: text.slice(end) };
}
