// In a workspace, a check runs once for each package that a change can affect.
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { pathsAt } from '../git/git.ts';
import { grep } from '../git/search.ts';
import { isChangelogEntry } from '../languages/changelog.ts';
import { fromLanguages } from '../languages/languages.ts';
import { isDocPath, isManifest, isTestPath } from '../languages/paths.ts';
import { countEach, groupBy } from '../lib/collections.ts';
import { shellWord } from '../lib/terminal.ts';
import type { Check } from './check.ts';

const MANIFESTS = fromLanguages(
  ({ manifests, packageName }) => manifests && { matches: picomatch(manifests), packageName },
);

export interface Package {
  folder: string;
  name: string;
  /** The words of its manifests, among which are the names of the packages that it needs. */
  mentions: Set<string>;
  testFiles: number;
}

/** The folders that match the globs and hold a manifest. */
export async function packagesIn(checkout: string, commit: string, globs: string[]): Promise<Package[]> {
  const isListed = picomatch(globs.map((glob) => posix.normalize(glob).replace(/\/$/, '')));
  const paths = await pathsAt(checkout, commit);
  const manifests = paths.filter((path) => kindOf(path) && isListed(posix.dirname(path)));
  if (manifests.length === 0) return [];
  const found = await grep(checkout, [
    '-z',
    '-I',
    '-e',
    '',
    commit,
    '--',
    ...manifests.map((path) => `:(literal)${path}`),
  ]);
  const lines = found.split('\n').map((line) => line.slice(commit.length + 1).split('\0'));
  const texts = groupBy(lines, ([path]) => path);
  const textOf = (path: string): string =>
    texts
      .get(path)
      ?.map(([, text]) => text)
      .join('\n') ?? '';
  const byFolder = groupBy(manifests, posix.dirname);
  const tests = countEach(paths.filter(isTestPath).map((path) => ownerOf(path, byFolder)));
  return [...byFolder].map(([folder, own]) => ({
    folder,
    name: own.map((path) => kindOf(path)?.packageName?.exec(textOf(path))?.[1]).find(Boolean) ?? posix.basename(folder),
    mentions: new Set(
      own.map(textOf).flatMap((text) => [...(text.match(/[\w@./-]+/g) ?? []), ...text.split(/[/\\]|\.\w*proj/)]),
    ),
    testFiles: tests.get(folder) ?? 0,
  }));
}

/** Those that hold a changed file, then those that need them, nearest first. A shared file affects them all. */
export function affectedBy(changed: readonly string[], packages: readonly Package[]): Package[] {
  const byFolder = new Map(packages.map((one) => [one.folder, one]));
  const telling = changed.filter((path) => isManifest(path) || !(isDocPath(path) || isChangelogEntry(path)));
  const owners = telling.map((path) => byFolder.get(ownerOf(path, byFolder) ?? ''));
  const affected = new Set(owners.filter((owner) => owner !== undefined));
  for (const { name } of affected) {
    for (const other of packages) if (other.mentions.has(name)) affected.add(other);
  }
  return [...new Set([...affected, ...(owners.includes(undefined) ? packages : [])])];
}

export function forPackage(check: Check, { folder, name }: Package): Check {
  const fill = (text: string, quoted: (word: string) => string): string =>
    text.replace(/\{dir\}|\{name\}/g, (field) => quoted(field === '{dir}' ? folder : name));
  const { cmd, cwd, report } = check;
  return {
    ...check,
    name: `${check.name} (${name})`,
    cmd: fill(cmd, shellWord),
    cwd: cwd && fill(cwd, String),
    report: report && fill(report, String),
  };
}

function kindOf(path: string): (typeof MANIFESTS)[number] | undefined {
  return MANIFESTS.find(({ matches }) => matches(posix.basename(path)));
}

/** The innermost of the folders that holds the path. */
function ownerOf(path: string, folders: ReadonlyMap<string, unknown>): string | undefined {
  const folder = posix.dirname(path);
  if (folders.has(folder)) return folder;
  return folder === '.' ? undefined : ownerOf(folder, folders);
}
