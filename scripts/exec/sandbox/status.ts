import { existsSync, readFileSync } from 'node:fs';
import { asClause } from '../../lib/text.ts';
import { policyFor } from './policy.ts';
import { launch } from './process.ts';
import { withScratch } from './scratch.ts';

export interface NoSandbox {
  available: false;
  reason: string;
  fix: string;
}

export type SandboxStatus = { available: true } | NoSandbox;

export interface Machine {
  platform: NodeJS.Platform;
  inAnotherSandbox: boolean;
  inContainer: boolean;
  restrictsNamespaces: boolean;
}

const PROBE_SECONDS = 60;
const APPARMOR_SWITCH = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns';

/** Finds out by running a command in it. */
export async function sandboxStatus(): Promise<SandboxStatus> {
  if (process.platform === 'win32') return explainNoSandbox('');
  const { started, output } = await withScratch((scratch) =>
    launch({ script: 'true', policy: policyFor({ writable: [scratch], readOnly: [] }) }, scratch, {
      timeoutSeconds: PROBE_SECONDS,
    }),
  );
  return started ? { available: true } : explainNoSandbox(output);
}

/** Turns what the sandbox printed when it failed to start into a cause and a fix. */
export function explainNoSandbox(complaint: string, machine: Machine = thisMachine()): NoSandbox {
  const because = (reason: string, fix: string): NoSandbox => ({ available: false, reason, fix });
  const said = asClause(complaint) || 'it gave no reason';
  if (machine.platform !== 'linux' && machine.platform !== 'darwin') {
    return because('The sandbox needs Linux or macOS.', 'On Windows, run Claude Code inside WSL 2.');
  }
  if (/dependencies not available.*not (?:found|installed)/.test(complaint)) {
    return because(
      `The sandbox lacks a program (${said}).`,
      'Install bubblewrap, socat and ripgrep, for example with `sudo apt-get install bubblewrap socat ripgrep`.',
    );
  }
  if (machine.inAnotherSandbox) {
    return because(
      `The sandbox cannot start inside Claude Code's own (${said}).`,
      'Add "superhuman *" to sandbox.excludedCommands in Claude Code\'s settings, ' +
        'since it confines what it runs itself.',
    );
  }
  if (machine.inContainer) {
    return because(
      `This container does not let the sandbox start (${said}).`,
      'Start it with `--security-opt seccomp=unconfined --security-opt apparmor=unconfined ' +
        '--security-opt systempaths=unconfined`.',
    );
  }
  if (machine.restrictsNamespaces) {
    return because(
      `AppArmor keeps bubblewrap from using user namespaces, as it does by default since Ubuntu 24.04 (${said}).`,
      "Load Ubuntu's AppArmor profile bwrap-userns-restrict, as docs/troubleshooting.md shows.",
    );
  }
  return because(
    `The sandbox did not start (${said}).`,
    machine.platform === 'darwin'
      ? 'Run from a terminal that is not sandboxed itself, so that sandbox-exec works.'
      : 'Allow unprivileged user namespaces (the sysctl user.max_user_namespaces), or under WSL move to version 2.',
  );
}

function thisMachine(): Machine {
  return {
    platform: process.platform,
    inAnotherSandbox: process.env.SANDBOX_RUNTIME === '1',
    inContainer: ['/.dockerenv', '/run/.containerenv'].some(existsSync) || 'KUBERNETES_SERVICE_HOST' in process.env,
    restrictsNamespaces: existsSync(APPARMOR_SWITCH) && readFileSync(APPARMOR_SWITCH, 'utf8').trim() === '1',
  };
}
