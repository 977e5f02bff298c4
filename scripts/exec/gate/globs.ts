import { posix } from 'node:path';
import picomatch from 'picomatch';
import { isBoundedGlob } from '../../languages/paths.ts';
import { shellWord } from '../../lib/terminal.ts';

const PLAIN = /^(?![-/])[\w.@+/*?-]{1,200}$/;

/** Whether a word's pattern is one that we expand: simple, and for files below the command's folder. */
export function isFilePattern(glob: string): boolean {
  return PLAIN.test(glob) && isBoundedGlob(glob);
}

/** A command as a person would type it, with no quotes around the patterns that are to be expanded. */
export function writtenWithGlobs({ argv, globs }: { argv: readonly string[]; globs: readonly string[] }): string {
  return argv.map((word) => (globs.includes(word) && isFilePattern(word) ? word : shellWord(word))).join(' ');
}

/** The files among `paths`, and their folders, that a shell would put in the pattern's place. */
export function matchesAmong(paths: readonly string[], glob: string): string[] {
  const pattern = posix.normalize(glob).replace(/\/$/, '');
  const isDeep = pattern.includes('**');
  const matches = picomatch(pattern, { dot: isDeep });
  const folders = pattern.split('/').length;
  const candidates = isDeep ? paths : paths.map((path) => path.split('/', folders).join('/'));
  const found = [...new Set(candidates)].filter((path) => matches(path)).sort();
  // A file's name must not pass for an option.
  return found.map((path) => (glob.startsWith('./') || path.startsWith('-') ? `./${path}` : path));
}
