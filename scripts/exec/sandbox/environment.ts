import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fromLanguages } from '../../languages/languages.ts';
import { readConfig } from '../../state/config.ts';
import { cacheDir } from '../../state/paths.ts';
import type { Workspace } from '../workspace.ts';
import { homeOf } from './home.ts';
import { managerRoots, searchPath } from './toolchains.ts';

const TOOLCHAINS = fromLanguages(({ toolchain }) => toolchain);

const KEPT_FOR_TOOLS = TOOLCHAINS.flatMap(({ inherited = [] }) => inherited).join('|');
/** A list of what may pass, since no list of what a secret can be called is complete. */
const INHERITED = new RegExp(`^(?:LANG|LANGUAGE|LC_[A-Z]+|TZ|USER|LOGNAME|ASDF_[A-Z]+_VERSION|${KEPT_FOR_TOOLS})$`);
const NAMES_CERTIFICATES =
  /^(?:SSL_CERT_(?:FILE|DIR)|NODE_EXTRA_CA_CERTS|(?:REQUESTS|CURL)_CA_BUNDLE|\w+_CAINFO|PIP_CERT|npm_config_cafile)$/i;
const NAMES_PROXY = /^(?:https?|all|no)_proxy$/i;

const UNATTENDED = {
  // Runners neither watch for changes nor write new snapshots.
  CI: 'true',
  GIT_TERMINAL_PROMPT: '0',
};

/** Each run has its own, because an editable install points at one checkout. */
export function runCacheOf({ repo, run, cache }: Workspace): string {
  return cache ?? join(cacheDir(repo), 'runs', run);
}

/** Below the folder that the sandbox mounts, so that uv can replace it for another version of Python. */
export function venvOf(workspace: Workspace): string {
  return join(runCacheOf(workspace), 'venv');
}

/** Where tools that the machine lacks are installed. */
export function ownPrefix(workspace: Workspace): string {
  return join(homeOf(workspace), '.local');
}

export function commandPath(workspace: Workspace): string[] {
  const prefixes = TOOLCHAINS.flatMap(({ prefixes = [] }) => prefixes).map((prefix) => join(homeOf(workspace), prefix));
  const installed = [venvOf(workspace), ownPrefix(workspace), ...prefixes].map((prefix) => join(prefix, 'bin'));
  const own = TOOLCHAINS.flatMap(({ programFolders = [] }) => programFolders);
  return [...installed, ...own.map((folder) => join(workspace.checkout, folder)), ...runtimePath(workspace)];
}

/** Where programs come from that the repo's own commands cannot have replaced. */
export function runtimePath({ provisions }: Workspace): string[] {
  return [...(provisions?.installs ?? []).map(({ bin }) => bin), ...searchPath()];
}

export function environmentOf(workspace: Workspace, scratch: string): Record<string, string> {
  const home = homeOf(workspace);
  const venv = venvOf(workspace);
  const hasVenv = existsSync(join(venv, 'pyvenv.cfg'));
  return {
    ...inherited(INHERITED),
    ...managerRoots(),
    ...UNATTENDED,
    ...Object.fromEntries(TOOLCHAINS.flatMap(({ variables }) => Object.entries(variables?.(home) ?? {}))),
    ...Object.assign({}, ...(workspace.provisions?.installs ?? []).map(({ env }) => env)),
    ...workspace.provisions?.env,
    ...(hasVenv && { VIRTUAL_ENV: venv, UV_PROJECT_ENVIRONMENT: venv }),
    PATH: commandPath(workspace).join(delimiter),
    HOME: home,
    TMPDIR: scratch,
    GIT_CONFIG_SYSTEM: writeGitSettings(scratch),
    // On macOS, /usr/bin/git, cc, make and python3 keep a cache in the person's temporary folder, which is hidden.
    xcrun_db: join(home, '.xcrun_db'),
  };
}

/** Tests that commit need an identity. Git's lowest level yields to any that they set, and outlasts a new HOME. */
function writeGitSettings(scratch: string): string {
  const path = join(scratch, '.gitconfig');
  writeFileSync(path, '[user]\nname = Tester\nemail = tester@example.invalid\n');
  return path;
}

/** The variables that the person passes to this repo's tests, by name. */
export function passedVariables({ repo }: Workspace): Record<string, string> {
  const names = readConfig().testVariables[repo] ?? [];
  return Object.fromEntries(names.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])));
}

/** The certificates of the person's proxy or mirror. */
export function certificateVariables(mirrorVariables: Record<string, string>): Record<string, string> {
  return inherited(NAMES_CERTIFICATES, { ...process.env, ...mirrorVariables });
}

/** The paths in the person's settings for their tools, such as a compiler's libraries or a folder of packages. */
export function pathsNamedBy(settings: string[]): string[] {
  const values = [...Object.values(inherited(INHERITED)), ...settings];
  return values.flatMap((value) => value.match(/(?<=^|[\s:,="]|-[IL]|file:\/\/)\/[^\s:,"/][^\s:,"]*/g) ?? []);
}

export function proxyVariables(): Record<string, string> {
  return inherited(NAMES_PROXY);
}

function inherited(names: RegExp, from: NodeJS.ProcessEnv = process.env): Record<string, string> {
  return Object.fromEntries(
    Object.entries(from).flatMap(([name, value]) => (value && names.test(name) ? [[name, value]] : [])),
  );
}
