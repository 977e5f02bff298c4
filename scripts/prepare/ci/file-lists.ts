// Linters are often fed their files through `| xargs`. A glob says the same, and needs no shell.
import { posix } from 'node:path';
import { isFilePattern } from '../../exec/gate/globs.ts';
import { splitWords } from '../../exec/gate/words.ts';

const INTO_XARGS = /^((?:git ls-files|find) [^|]+)\|\s*xargs (?:(?:-0|-r|--null|--no-run-if-empty) )*([^-|][^|]*)$/;

/** `LISTING | xargs COMMAND` as `COMMAND GLOBS`, if the listing picks files by their names alone. Else the same text. */
export function withoutXargs(text: string): string {
  const [, listing, command] = INTO_XARGS.exec(text) ?? [];
  const split = listing === undefined ? undefined : splitWords(listing);
  if (!split?.ok || split.globs.length > 0) return text;
  const [program, ...args] = split.words;
  const globs = program === 'git' ? listedByGit(args.slice(1)) : listedByFind(args);
  return globs.length > 0 && globs.every(isFilePattern) ? `${command?.trim()} ${globs.join(' ')}` : text;
}

/** To git, a star also matches a slash. */
function listedByGit(args: string[]): string[] {
  const patterns = args.filter((word) => word !== '-z' && word !== '--');
  const arePlain = patterns.every((pattern) => /^(?:[\w.-]+\/)*\*[^*/]*$/.test(pattern));
  return arePlain ? patterns.map((pattern) => pattern.replace('*', () => '**/*')) : [];
}

function listedByFind(args: string[]): string[] {
  const start = args.findIndex((word) => word.startsWith('-'));
  const tests = args.slice(start).join(' ');
  const names = /^(?:-type f )?(-name \S+(?: -o -name \S+)*)$/.exec(tests.replace(/(?<! -o .*) -print0?$/, ''))?.[1];
  const patterns = names?.split(' ').filter((word) => !word.startsWith('-')) ?? [];
  return args.slice(0, start).flatMap((folder) => patterns.map((name) => posix.join(folder, '**', name)));
}
