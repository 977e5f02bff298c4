import { readlinkSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { stateRoot } from '../state/paths.ts';

/** Ends a circle of links. */
const MAX_LINKS = 8;

/** What a path under the state root is for. `reading` is a run's files and logs. */
export interface Place {
  kind: 'checkout' | 'git' | 'reading' | 'cache' | 'state';
  run?: string;
}

/** Where a path seems to be, and where it is once links are followed. Each is absent outside the state root. */
export interface Located {
  spelled?: Place;
  real?: Place;
  /** The way there from the state root. */
  parts: string[];
  isDirect: boolean;
}

export function placesOf(path: string, cwd: string): Located {
  const absolute = resolve(cwd, path.replace(/^~(?=$|\/)/, homedir()));
  const realRoot = realPath(stateRoot());
  const spelled = partsUnder(stateRoot(), absolute) ?? partsUnder(realRoot, absolute);
  const real = partsUnder(realRoot, realPath(absolute));
  return {
    spelled: spelled && placeAt(spelled),
    real: real && placeAt(real),
    parts: (spelled?.[1] === real?.[1] ? spelled : (real ?? spelled)) ?? [],
    isDirect: spelled?.join(sep) === real?.join(sep) && !path.split('/').includes('..'),
  };
}

/** Only our code and the person change these. */
export function isProtected(place: Place | undefined): boolean {
  return place !== undefined && place.kind !== 'checkout' && place.kind !== 'cache';
}

function placeAt([top, run, ...rest]: string[]): Place {
  // Some file systems ignore case.
  if (top === 'clones' && run) return { kind: rest.some((name) => /^\.git$/i.test(name)) ? 'git' : 'checkout', run };
  if (top === 'runs' && (rest[0] === 'papers' || rest[0] === 'logs')) return { kind: 'reading', run };
  if (top === 'caches') return { kind: 'cache', ...(rest[0] === 'runs' && { run: rest[1] }) };
  return { kind: 'state' };
}

function partsUnder(root: string, path: string): string[] | undefined {
  const parts = relative(root, path).split(sep);
  return parts[0] === '..' ? undefined : parts;
}

/** Follows links as the kernel does, also where the file is yet to be written or a link points at nothing. */
function realPath(path: string, linksLeft = MAX_LINKS): string {
  try {
    return realpathSync.native(path);
  } catch {
    const last = join(realPath(dirname(path), linksLeft), basename(path));
    const target = linkTarget(last);
    if (target === undefined) return last;
    if (linksLeft === 0) throw new Error(`${path} leads through too many links.`);
    return realPath(isAbsolute(target) ? target : `${dirname(last)}${sep}${target}`, linksLeft - 1);
  }
}

function linkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}
