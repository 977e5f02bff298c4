import { existsSync } from 'node:fs';
import { execa } from 'execa';
import { pluginPath } from '../../scripts/lib/plugin.ts';
import { clock } from './clock.ts';

export const LAUNCHER = pluginPath('bin/superhuman');

let isBusy = false;

/**
 * Runs a verb against this test's state root, in this process and on the stand-in's clock. `json` is its output parsed.
 * It gets a real process if it has an environment or a folder of its own, or overlaps another.
 */
export async function superhuman(args, { input = '', env = {}, cwd = undefined } = {}) {
  const isVerb = existsSync(pluginPath('scripts/cli/verbs', `${args[0]}.ts`));
  if (isBusy || !isVerb || cwd || Object.keys(env).length > 0) return spawned(args, { input, env, cwd });
  isBusy = true;
  try {
    const { runInProcess } = await import('../../playground/demo/in-process.ts');
    return resultOf(args, await runInProcess(args, input, clock));
  } finally {
    isBusy = false;
  }
}

/** The same through the real launcher, with real workers, on the machine's clock. */
export async function spawned(args, { input = '', env = {}, cwd = undefined } = {}) {
  return resultOf(args, await execa(LAUNCHER, args, { input, env, cwd, reject: false, stripFinalNewline: false }));
}

function resultOf(args, { exitCode, stdout, stderr }) {
  return {
    exitCode,
    stdout,
    stderr,
    get json() {
      if (stdout === '') throw new Error(`superhuman ${args.join(' ')} exited ${exitCode}: ${stderr}`);
      return JSON.parse(stdout);
    },
  };
}
