import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { cacheDir } from '../../state/paths.ts';
import type { Workspace } from '../workspace.ts';
import { managerRoots, searchPath } from './toolchains.ts';

/** A list of what may pass, since no list of what a secret can be called is complete. */
const INHERITED = new RegExp(
  '^(?:LANG|LANGUAGE|LC_[A-Z]+|TZ|USER|LOGNAME|CC|CXX|(?:C|CXX|CPP|LD)FLAGS|PKG_CONFIG_PATH|LD_LIBRARY_PATH|SDKROOT' +
    '|DEVELOPER_DIR|(?:PYENV|RBENV|ASDF_[A-Z]+)_VERSION|RUSTUP_TOOLCHAIN|GOTOOLCHAIN)$',
);
const NAMES_CERTIFICATES =
  /^(?:SSL_CERT_(?:FILE|DIR)|NODE_EXTRA_CA_CERTS|(?:REQUESTS|CURL)_CA_BUNDLE|(?:GIT_SSL|CARGO_HTTP)_CAINFO|PIP_CERT|npm_config_cafile)$/i;
const NAMES_PROXY = /^(?:https?|all|no)_proxy$/i;

const UNATTENDED = {
  // Runners neither watch for changes nor write new snapshots.
  CI: 'true',
  GIT_TERMINAL_PROMPT: '0',
  // Bytecode is matched to its source by size and whole seconds, so it can outlive a quick swap of versions.
  PYTHONDONTWRITEBYTECODE: '1',
  PIP_DISABLE_PIP_VERSION_CHECK: '1',
  npm_config_update_notifier: 'false',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  // Hooks cannot be installed, since .git is read-only.
  HUSKY: '0',
  SKIP_INSTALL_SIMPLE_GIT_HOOKS: '1',
};

/** The home folder that a repo's commands see. Every tool's cache lands in it. */
export function homeOf({ repo }: Workspace): string {
  return join(cacheDir(repo), 'home');
}

/** Each run has its own, because an editable install points at one checkout. */
export function runCacheOf({ repo, run }: Workspace): string {
  return join(cacheDir(repo), 'runs', run);
}

/** Below the folder that the sandbox mounts, so that uv can replace it for another version of Python. */
export function venvOf(workspace: Workspace): string {
  return join(runCacheOf(workspace), 'venv');
}

/** Where tools that the machine lacks are installed. */
export function ownPrefix(workspace: Workspace): string {
  return join(homeOf(workspace), '.local');
}

function gemHomeOf(workspace: Workspace): string {
  return join(homeOf(workspace), '.gem');
}

export function commandPath(workspace: Workspace): string[] {
  const home = homeOf(workspace);
  const prefixes = [
    venvOf(workspace),
    ownPrefix(workspace),
    join(home, 'go'),
    join(home, '.cargo'),
    gemHomeOf(workspace),
  ];
  const installed = prefixes.map((prefix) => join(prefix, 'bin'));
  return [...installed, join(workspace.checkout, 'node_modules/.bin'), ...searchPath()];
}

export function environmentOf(workspace: Workspace, scratch: string): Record<string, string> {
  const home = homeOf(workspace);
  const venv = venvOf(workspace);
  const hasVenv = existsSync(join(venv, 'pyvenv.cfg'));
  return {
    ...inherited(INHERITED),
    ...managerRoots(),
    ...UNATTENDED,
    ...(hasVenv && { VIRTUAL_ENV: venv, UV_PROJECT_ENVIRONMENT: venv }),
    PATH: commandPath(workspace).join(delimiter),
    HOME: home,
    TMPDIR: scratch,
    // On macOS, /usr/bin/git, cc, make and python3 keep a cache in the person's temporary folder, which is hidden.
    xcrun_db: join(home, '.xcrun_db'),
    // Java takes its home folder from the system's list of users.
    MAVEN_OPTS: `-Duser.home=${home}`,
    GRADLE_USER_HOME: join(home, '.gradle'),
    // Bundler installs here too, beside the machine's gems, so a plain `rake` finds both.
    GEM_HOME: gemHomeOf(workspace),
  };
}

/** The certificates of the person's proxy or mirror. */
export function certificateVariables(mirrorVariables: Record<string, string>): Record<string, string> {
  return inherited(NAMES_CERTIFICATES, { ...process.env, ...mirrorVariables });
}

export function proxyVariables(): Record<string, string> {
  return inherited(NAMES_PROXY);
}

function inherited(names: RegExp, from: NodeJS.ProcessEnv = process.env): Record<string, string> {
  return Object.fromEntries(
    Object.entries(from).flatMap(([name, value]) => (value && names.test(name) ? [[name, value]] : [])),
  );
}
