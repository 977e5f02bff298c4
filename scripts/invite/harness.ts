// What a repo may say about the loop: where its files go and how its labels begin. It grants nothing.
import { appendFileSync, lstatSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, posix, resolve } from 'node:path';
import { parseDocument } from 'yaml';
import { git, pathsAt, tryGit } from '../git/git.ts';
import { type Remote, remoteGit } from '../git/remote.ts';
import { Failure } from '../lib/errors.ts';

export interface Harness {
  /** The repo has the file, and so wants the files in its history. */
  isAdopted: boolean;
  specDir: string;
  phaseLabelPrefix: string;
  warnings: string[];
}

const CONFIG = '.the-loop/harness-config.yaml';
const MAX_CONFIG_LENGTH = 256 * 1024;
const DEFAULTS = { specDir: 'docs/specs', phaseLabelPrefix: 'loop:' };
const OWN_GRAPH = /(?:^|\/)(?:graphs?\/.+|[\w-]*(?:graph|pdlc[\w-]*|oss-contribution))\.ya?ml$/i;
/** Nothing that means anything to a shell, a URL or an ignore file. */
const FOLDER_NAME = /^(?!\.\.?$|\.git$)[\p{L}\d._][\p{L}\d._ -]*$/iu;

/** `ref` is the base branch, since a pull request's author controls its head. */
export async function readHarness(checkout: string, origin: Remote, ref: string): Promise<Harness> {
  const paths = await pathsAt(checkout, ref, '.the-loop');
  const text = paths.includes(CONFIG) ? await remoteGit(checkout, origin, ['show', `${ref}:${CONFIG}`]) : undefined;
  const harness = parseHarness(text);
  if (paths.some((path) => OWN_GRAPH.test(path))) {
    harness.warnings.push("The repo's own graph in `.the-loop/` is ignored: only the loops that superhuman ships run.");
  }
  return harness;
}

export function parseHarness(text: string | undefined): Harness {
  const harness: Harness = { isAdopted: text !== undefined, ...DEFAULTS, warnings: [] };
  const document = parseDocument((text ?? '').slice(0, MAX_CONFIG_LENGTH));
  if (document.errors.length > 0) {
    return { ...harness, warnings: [`\`${CONFIG}\` is not valid YAML, so the defaults are used.`] };
  }
  const readers = { specDir: asFolder, phaseLabelPrefix: (prefix: string) => /^[^\p{C},]{0,30}$/u.exec(prefix)?.[0] };
  for (const key of ['specDir', 'phaseLabelPrefix'] as const) {
    const given = document.getIn(['workflow', key]) ?? document.get(key);
    const value = typeof given === 'string' ? readers[key](given) : undefined;
    if (value !== undefined) harness[key] = value;
    else if (given != null) harness.warnings.push(`\`${key}\` in \`${CONFIG}\` is not usable, so the default is used.`);
  }
  return harness;
}

function asFolder(typed: string): string | undefined {
  const path = posix.normalize(typed.trim().replaceAll('\\', '/')).replace(/\/$/, '');
  return path.split('/').every((name) => FOLDER_NAME.test(name)) ? path : undefined;
}

/**
 * The first of the folders that holds nothing yet, lies behind no link, and that git can be made to pass over: a
 * `.gitignore` outranks `info/exclude`.
 */
export async function claimSpecFolder(checkout: string, folders: string[]): Promise<string> {
  // Asking git finds the file that worktrees share.
  const exclude = resolve(checkout, await git(checkout, ['rev-parse', '--git-path', 'info/exclude']));
  for (const folder of folders) {
    if (!isPlainWay(checkout, folder) || lstatSync(join(checkout, folder), { throwIfNoEntry: false })) continue;
    mkdirSync(dirname(exclude), { recursive: true });
    appendFileSync(exclude, `\n/${folder}/\n`);
    if ((await tryGit(checkout, ['check-ignore', '--quiet', '--', `${folder}/contribution.md`])).ok) return folder;
  }
  throw new Failure('refused', 'The checkout has no place for the spec folder.', `Name another specDir in ${CONFIG}.`);
}

/** Replaces the folder with these files. With none, it is gone. */
export function fillSpecFolder(checkout: string, folder: string, files: Record<string, string>): void {
  if (!isPlainWay(checkout, posix.dirname(folder))) {
    throw new Failure('refused', `${folder} now lies behind a link or a file.`, 'Remove that from the checkout.');
  }
  rmSync(join(checkout, folder), { recursive: true, force: true });
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(join(checkout, folder), { recursive: true });
    writeFileSync(join(checkout, folder, name), text, { flag: 'wx' });
  }
}

function isPlainWay(checkout: string, folder: string): boolean {
  const names = folder.split('/');
  return names.every(
    (_, index) =>
      lstatSync(join(checkout, ...names.slice(0, index + 1)), { throwIfNoEntry: false })?.isDirectory() ?? true,
  );
}
