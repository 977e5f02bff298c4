// Runs an argv in the sandbox. Whatever comes from a repo or the model must come through the gate in command.ts.

import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Failure } from '../../lib/errors.ts';
import { commandLine, shellWord } from '../../lib/terminal.ts';
import { readConfig } from '../../state/config.ts';
import { makePrivateDir } from '../../state/disk.ts';
import type { Workspace } from '../workspace.ts';
import { type Alias, aliasOf, NO_ALIAS } from './alias.ts';
import {
  certificateVariables,
  environmentOf,
  passedVariables,
  pathsNamedBy,
  proxyVariables,
  runCacheOf,
} from './environment.ts';
import { makeHome } from './home.ts';
import type { Limits } from './limits.ts';
import { type Mirrors, readMirrors } from './mirrors.ts';
import { policyFor } from './policy.ts';
import { type Ending, launch } from './process.ts';
import { proxySetUp } from './proxy.ts';
import { withScratch } from './scratch.ts';
import { foldersToList, keychainEdits, withOwnTemp } from './seatbelt.ts';
import { blankMounts } from './secrets.ts';
import { explainNoSandbox } from './status.ts';

export interface Invocation extends Limits {
  argv: string[];
  /** An absolute path. */
  cwd: string;
  env: Record<string, string>;
  network: boolean;
  /** Further folders that it may read. */
  readable?: string[];
  /** With the network, addresses that it may reach although they are not public. */
  reachable?: string[];
}

/** sandbox-runtime exempts whole private ranges from its proxy, and inside the sandbox they lead nowhere. */
const LOOPBACK = ['localhost', '127.0.0.1', '::1'];
const IS_MACOS = process.platform === 'darwin';

const MIN_SECRET_LENGTH = 8;

export function confine(workspace: Workspace, invocation: Invocation): Promise<Ending & { sandboxed: boolean }> {
  const { network } = invocation;
  const mirrors = readMirrors(invocation.reachable);
  const passed = network ? {} : passedVariables(workspace);
  const certificates = network ? certificateVariables(mirrors.env) : {};
  return withScratch(async (scratch) => {
    const usual = { ...environmentOf(workspace, scratch), ...mirrors.env, ...certificates, ...invocation.env };
    const env = IS_MACOS ? withOwnTemp(usual, scratch) : usual;
    const policy = policyFor({
      writable: [workspace.checkout, ...makeHome(workspace), makePrivateDir(runCacheOf(workspace)), scratch],
      readOnly: [
        join(workspace.checkout, '.git'),
        ...(workspace.borrowedObjects ?? []),
        ...Object.values(certificates),
        ...(workspace.provisions?.installs ?? []).map(({ root }) => root),
        ...(invocation.readable ?? []),
      ],
      named: pathsNamedBy([mirrors.env, mirrors.files, certificates].flatMap(Object.values)),
      personal: workspace.personsClone ? [workspace.personsClone] : [],
      listable: IS_MACOS ? foldersToList(realpathSync(workspace.checkout)) : [],
      ...(network && { mirrors: mirrors.hosts }),
    });
    const alias = aliasOf(workspace);
    const script = scriptFor(
      { ...invocation, env: { ...env, ...passed, ...(network && unproxied(mirrors)) } },
      mirrors,
      alias,
      network,
    );
    const edits = IS_MACOS
      ? keychainEdits(network)
      : mountEdits([...alias.mounts, ...blankMounts(policy.config.filesystem.denyRead, scratch)]);
    const ending = await launch({ script, policy: { ...policy, edits } }, scratch, invocation);
    const output = masked(alias.outward(ending.output), passed);
    if (ending.started || ending.timedOut) return { ...ending, output, sandboxed: true };

    requireTrust(workspace, ending.output);
    const bare = scriptFor(
      { ...invocation, env: { ...env, ...(network && proxyVariables()) } },
      mirrors,
      NO_ALIAS,
      false,
    );
    return { ...(await launch({ script: bare }, scratch, invocation)), sandboxed: false };
  });
}

/** The library cannot mount anything under another name. This option is the first after its own mounts. */
function mountEdits(mounts: string[]): [string, string][] {
  return [[' --dev /dev ', ` ${commandLine(mounts)} --dev /dev `]];
}

/** A log is shown to the model and may be quoted. A short value is no secret, and would match anywhere. */
function masked(output: string, variables: Record<string, string>): string {
  return Object.entries(variables)
    .filter(([, value]) => value.length >= MIN_SECRET_LENGTH)
    .reduce((text, [name, value]) => text.replaceAll(value, `[${name}]`), output);
}

function requireTrust({ repo }: Workspace, complaint: string): void {
  if (readConfig().trustedRepos.includes(repo)) return;
  const { reason, fix } = explainNoSandbox(complaint);
  throw new Failure('refused', reason, `${fix} Or let its code run unconfined, with \`superhuman trust ${repo}\`.`);
}

/**
 * The variables are set only once inside, where a PATH that the repo can write to no longer picks the sandbox's own
 * programs. The files are written there too, where a link planted in their place leads nowhere.
 */
function scriptFor(
  { argv, cwd, env, network }: Invocation,
  { files, maven }: Mirrors,
  { inward }: Alias,
  isProxied: boolean,
): string {
  const writes = Object.entries(files).map(([name, text]) => {
    const path = join(env.HOME ?? '', name);
    return `mkdir -p ${shellWord(dirname(path))} && printf %s ${shellWord(text)} > ${shellWord(path)}`;
  });
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  // With the network, the variables that name the sandbox's proxy must stay.
  const start = commandLine(['/usr/bin/env', ...(network ? [] : ['-i']), ...variables, ...argv].map(inward));
  const proxy = network ? proxySetUp(env.HOME ?? '', maven, isProxied) : [];
  return [...writes, ...proxy, `cd ${shellWord(inward(cwd))} && exec ${start}`].join('\n');
}

function unproxied({ hosts }: Mirrors): Record<string, string> {
  const direct = LOOPBACK.filter((name) => !hosts.some((host) => host.startsWith(`${name}:`))).join(',');
  return { NO_PROXY: direct, no_proxy: direct };
}
