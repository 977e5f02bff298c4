// A project's commands may call a package manager that this machine lacks. It goes into our cache, not the system.
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { commandPath, ownPrefix } from '../exec/sandbox/environment.ts';
import { readLine } from '../exec/shell/line.ts';
import type { Workspace } from '../exec/workspace.ts';
import { NODE_MANAGER } from '../languages/javascript.ts';
import { MANAGERS_FROM_PIP } from '../languages/python.ts';
import { commandLine } from '../lib/terminal.ts';

export function isManager(name: string): boolean {
  return MANAGERS_FROM_PIP.includes(name) || NODE_MANAGER.test(name);
}

/** The commands that install the managers which `commands` call or the recipe names, where the right one is missing. */
export function managerInstalls(workspace: Workspace, commands: readonly { cmd: string }[]): string[] {
  const called = commands.flatMap(({ cmd }) => readLine(cmd, '/').commands.map(({ program }) => program));
  const names = new Set([...called, ...Object.keys(workspace.provisions?.managers ?? {})].filter(isManager));
  return [...names].flatMap((name) => {
    const install = NODE_MANAGER.test(name) ? npmInstallOf(workspace, name) : pipInstallOf(workspace, name);
    return install ? commandLine(install) : [];
  });
}

function pipInstallOf(workspace: Workspace, name: string): string[] | undefined {
  if (isInstalled(workspace, name)) return undefined;
  const install = ['python', '-m', 'pip', 'install'];
  // Not into the venv, which `uv sync` clears of all that the project does not list.
  if (name.startsWith('uv')) return [...install, '--prefix', ownPrefix(workspace), 'uv'];
  const wanted = workspace.provisions?.managers[name] ?? '*';
  return [...install, /^\d/.test(wanted) ? `${name}==${wanted}.*` : name + wanted.replace('*', '')];
}

/** In the version that package.json pins, or else the recipe. Yarn has had another package name since version 2. */
function npmInstallOf(workspace: Workspace, name: string): string[] | undefined {
  const pin = new RegExp(String.raw`"packageManager"\s*:\s*"${name}@(\d[\w.-]*)`);
  const pinned = name === 'npm' ? undefined : pin.exec(textOf(join(workspace.checkout, 'package.json')))?.[1];
  const version = pinned ?? workspace.provisions?.managers[name] ?? '*';
  const packageName = name === 'yarn' && /^(?:>=)?[2-9]/.test(version) ? '@yarnpkg/cli-dist' : name;
  const ours = textOf(join(ownPrefix(workspace), 'lib/node_modules', packageName, 'package.json'));
  if (version === '*' ? isInstalled(workspace, name) : ours.includes(`"version": "${version}"`)) return undefined;
  return ['npm', 'install', '--global', '--force', `${packageName}@${version}`];
}

function textOf(path: string): string {
  return lstatSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, 'utf8') : '';
}

function isInstalled(workspace: Workspace, program: string): boolean {
  return commandPath(workspace).some((folder) => existsSync(join(folder, program)));
}
