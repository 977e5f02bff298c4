// A project's commands may call a package manager that this machine lacks. It goes into our cache, not the system.
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { commandPath, ownPrefix } from '../exec/sandbox/environment.ts';
import type { Workspace } from '../exec/workspace.ts';
import { commandLine } from '../lib/terminal.ts';

const FROM_PIP = ['tox', 'nox', 'poetry', 'pdm', 'hatch', 'pipenv', 'pre-commit'];
const RUNS_IN_VENV = /^(uv|poetry|pdm|pipenv) run (?:--(?:group|extra|python|with) \S+ |--?[\w=.-]+ )*/;

/** The commands that install whichever managers `commands` need and do not find. */
export function managerInstalls(workspace: Workspace, commands: readonly { cmd: string }[]): string[] {
  const programs = new Set(commands.map(({ cmd }) => cmd.split(' ')[0] ?? ''));
  return [...programs].flatMap((program) => {
    const install = isInstalled(workspace, program) ? undefined : installOf(workspace, program);
    return install ? commandLine(install) : [];
  });
}

/** Where the manager could not be had, what it would run is tried in our venv. */
export function withoutMissingManager(workspace: Workspace, cmd: string): string {
  const manager = RUNS_IN_VENV.exec(cmd)?.[1];
  return manager && !isInstalled(workspace, manager) ? cmd.replace(RUNS_IN_VENV, '') : cmd;
}

function installOf(workspace: Workspace, program: string): string[] | undefined {
  const prefix = ownPrefix(workspace);
  // Not into the venv, which `uv sync` clears of all that the project does not list.
  if (program === 'uv' || program === 'uvx') return ['python', '-m', 'pip', 'install', '--prefix', prefix, 'uv'];
  if (FROM_PIP.includes(program)) return ['python', '-m', 'pip', 'install', program];
  if (!/^(?:pnpm|yarn|bun)$/.test(program)) return undefined;
  return ['npm', 'install', '--global', '--prefix', prefix, nodeManagerPackage(workspace, program)];
}

/** In the version that package.json names. Yarn has had another package name since version 2. */
function nodeManagerPackage({ checkout }: Workspace, program: string): string {
  const path = join(checkout, 'package.json');
  const manifest = lstatSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, 'utf8') : '';
  const version = new RegExp(String.raw`"packageManager"\s*:\s*"${program}@(\d[\w.-]*)`).exec(manifest)?.[1];
  if (!version) return program;
  return `${program === 'yarn' && !version.startsWith('1.') ? '@yarnpkg/cli-dist' : program}@${version}`;
}

function isInstalled(workspace: Workspace, program: string): boolean {
  return commandPath(workspace).some((folder) => existsSync(join(folder, program)));
}
