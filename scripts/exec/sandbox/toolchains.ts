// The parts of the person's home folder that hold programs, and no credentials.

import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { fromLanguages } from '../../languages/languages.ts';

/** Commands get a home folder of their own, so each manager must be told where its real one is. */
const MANAGER_ROOTS = [
  ['ASDF_DATA_DIR', '.asdf'],
  ['MISE_DATA_DIR', '.local/share/mise'],
  ...fromLanguages(({ toolchain }) => Object.entries(toolchain?.roots ?? {})),
] as const;

const LINK_TARGETS = fromLanguages(({ toolchain }) => toolchain?.linkTargets);

/** What a program in `PREFIX/bin` loads. Not `share` or `etc`, where keyrings and settings live. */
const BESIDE_BIN = ['lib', 'lib64', 'libexec', 'include', 'pyvenv.cfg'];

/** The person's PATH, without relative entries, and without links, which may lie in a folder that the sandbox hides. */
export function searchPath(): string[] {
  return realPaths((process.env.PATH ?? '').split(delimiter).filter(isAbsolute));
}

/** Where these paths lead, each once, leaving out those that lead nowhere. */
export function realPaths(paths: string[]): string[] {
  const real = paths.flatMap((path) => {
    try {
      return realpathSync(path);
    } catch {
      return [];
    }
  });
  return [...new Set(real)];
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

function loadedBy(bin: string): string[] {
  if (basename(bin) !== 'bin') return [];
  const prefix = dirname(bin);
  return existsSync(join(prefix, 'conda-meta')) ? [prefix] : BESIDE_BIN.map((name) => join(prefix, name));
}
