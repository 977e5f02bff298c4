// The parts of hidden folders that hold programs, and no credentials.

import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { fromLanguages } from '../../languages/languages.ts';
import { unlessThrown } from '../../lib/errors.ts';

/** Commands get a home folder of their own, so each manager must be told where its real one is. */
const MANAGER_ROOTS = [
  ['ASDF_DATA_DIR', '.asdf'],
  ['MISE_DATA_DIR', '.local/share/mise'],
  ...fromLanguages(({ toolchain }) => Object.entries(toolchain?.roots ?? {})),
] as const;

const LINK_TARGETS = fromLanguages(({ toolchain }) => toolchain?.linkTargets);

/** What a program in `PREFIX/bin` loads. Not `share` or `etc`, where keyrings and settings live. */
const BESIDE_BIN = ['lib', 'lib64', 'libexec', 'include', 'pyvenv.cfg'];

/** These may have a `bin`, and are no toolchain for that. */
const GENERAL_FOLDER = /^\/(?:app|code|data|projects?|scratch|src|srv|work\w*)$/;

/** The person's PATH, without relative entries, and without links, which may lie in a folder that the sandbox hides. */
export function searchPath(): string[] {
  return realPaths((process.env.PATH ?? '').split(delimiter).filter(isAbsolute));
}

/** Where these paths lead, each once, leaving out those that lead nowhere. */
export function realPaths(paths: string[]): string[] {
  return [...new Set(paths.flatMap((path) => unlessThrown(() => realpathSync.native(path)) ?? []))];
}

export function managerRoots(): Record<string, string> {
  const roots = MANAGER_ROOTS.map(([name, usual]) => [name, process.env[name] || (usual && join(homedir(), usual))]);
  return Object.fromEntries(roots.filter(([, root]) => root && existsSync(root)));
}

export function toolchainPaths(): string[] {
  return [
    ...Object.values(managerRoots()),
    ...LINK_TARGETS.map((path) => join(homedir(), path)),
    ...searchPath().flatMap((bin) => [bin, ...loadedBy(bin)]),
  ].filter(existsSync);
}

/** The whole folder of each program on the PATH, also of one that is only linked from there. */
export function installations(): string[] {
  const links = searchPath().flatMap((bin) => {
    const entries = unlessThrown(() => readdirSync(bin, { withFileTypes: true })) ?? [];
    return entries.flatMap((entry) => (entry.isSymbolicLink() ? join(bin, entry.name) : []));
  });
  const programs = realPaths(links);
  const folders = [...new Set([...searchPath(), ...programs.map(dirname)])].flatMap((folder) =>
    basename(folder) === 'bin' ? [dirname(folder), folder, ...loadedBy(folder)] : folder,
  );
  const loose = programs.filter((program) => GENERAL_FOLDER.test(dirname(program)));
  // The system's own may be links to a larger disk.
  return ['/opt', '/nix', '/usr/local', ...loose, ...folders.filter((folder) => !GENERAL_FOLDER.test(folder))];
}

function loadedBy(bin: string): string[] {
  if (basename(bin) !== 'bin') return [];
  const prefix = dirname(bin);
  return existsSync(join(prefix, 'conda-meta')) ? [prefix] : BESIDE_BIN.map((name) => join(prefix, name));
}
