import picomatch from 'picomatch';
import { isBoundedGlob } from '../languages/paths.ts';

const PLAIN = /^[\p{L}\d_.@*-][\p{L}\d_.@*/ -]{0,119}$/u;

/** A relative path of letters and a few stars. */
export function isPlainGlob(glob: unknown): glob is string {
  return typeof glob === 'string' && PLAIN.test(glob) && isBoundedGlob(glob);
}

/** As in `.gitignore`, a glob without a slash holds at any depth, and a folder stands for all that is in it. */
export function globMatcher(glob: string): (path: string) => boolean {
  const pattern = glob.replace(/^\.?\//, '').replace(/\/$/, '');
  if (pattern === '') return () => true;
  // Compiling is the dear part, and most paths lack the parts of the glob that are spelled out.
  const spelled = pattern.replace(/[^\w.*/-].*/, '').split(/[*/]/);
  const anchored = glob.includes('/') ? pattern : `**/${pattern}`;
  let matches: picomatch.Matcher | undefined;
  return (path) => {
    if (!spelled.every((part) => path.includes(part))) return false;
    matches ??= picomatch([anchored, `${anchored}/**`], { dot: true });
    return matches(path);
  };
}
