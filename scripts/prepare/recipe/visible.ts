// The commands that can be seen without a model, for `inspect` and the repo's state files.
import type { CiCommand, CiCommands, RemoteCheck } from '../../../schemas/types/ci_commands.ts';
import type { SmokeLayer } from '../../../schemas/types/smoke_registry.ts';
import { type Allowlist, gate } from '../../exec/gate/gate.ts';
import { type Checkout, folderInside } from '../../git/checkout.ts';
import { distinctBy } from '../../lib/collections.ts';
import { clip, oneLine } from '../../lib/text.ts';
import type { Config } from '../../state/config.ts';
import { guessRecipe } from './guess.ts';
import { commandsOf } from './recipe.ts';
import { folderOf, readWorkflows } from './workflows.ts';

const MAX_NAME_LENGTH = 120;
const MAX_STEPS = 2000;
const ONLY_ON_GITHUB = /\$\{\{|\$\{?(?:GITHUB|RUNNER)_/;

export interface Visible {
  commands: Pick<CiCommands, 'workflows_scanned' | 'local_runnable' | 'not_local_runnable'>;
  layers: SmokeLayer[];
}

/** The first guess, then each step of a workflow that could run as it is written. */
export function visibleCommands(checkout: Checkout, allowlist: Allowlist, limits: Config['timeLimits']): Visible {
  const { steps, smoke } = guessRecipe(checkout);
  const { paths, jobs, unread } = readWorkflows(checkout);
  const runnable = commandsOf(steps, limits).map((one) => ({ ...one, allowlisted: gate(one.cmd, allowlist).ok }));
  const remote: RemoteCheck[] = [];
  const scripts = jobs.flatMap((job) =>
    job.steps.flatMap((step) =>
      typeof step.run === 'string' ? { job, cmd: step.run.trim(), folder: `${folderOf(job, step) ?? '.'}` } : [],
    ),
  );
  for (const { job, cmd, folder } of distinctBy(scripts, (one) => `${one.folder} ${one.cmd}`).slice(0, MAX_STEPS)) {
    const about = { name: clip(`${job.id}: ${oneLine(cmd)}`, MAX_NAME_LENGTH), source: job.workflow };
    const judged = judge(cmd, folder, allowlist);
    if (typeof judged === 'string') remote.push({ ...about, reason: judged });
    else runnable.push({ ...about, cmd, timeout_s: limits.other, ...judged });
  }
  return {
    commands: {
      workflows_scanned: paths,
      local_runnable: distinctBy(runnable, ({ cmd, cwd }) => `${cwd} ${cmd}`),
      not_local_runnable: [...remote, ...unread],
    },
    layers: smoke.map((cmd) => ({ name: cmd, cmd, timeout_s: limits.other })),
  };
}

/** Gives the reason where it cannot run. */
function judge(cmd: string, folder: string, allowlist: Allowlist): Pick<CiCommand, 'allowlisted' | 'cwd'> | string {
  if (ONLY_ON_GITHUB.test(cmd + folder)) return 'It holds a value that only GitHub can fill in.';
  const cwd = folderInside(folder);
  if (cwd === undefined) return 'It runs in a folder outside the checkout.';
  const passed = gate(cmd, allowlist);
  if (!passed.ok && passed.unlisted.length === 0) return passed.reason;
  return { allowlisted: passed.ok, ...(cwd !== '.' && { cwd }) };
}
