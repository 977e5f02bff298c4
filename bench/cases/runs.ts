// The verbs that drive runs.

import { Players, type Position, throughDialog } from '../../playground/demo/players.ts';
import { HOUR_PROBE, PLAN, QUICK_SCRIPT } from '../../playground/demo/script.ts';
import { seedPopulation } from '../../playground/population.ts';
import { seedSample } from '../../playground/seed.ts';
import type { Run } from '../../schemas/types/run.ts';
import { runtime } from '../../scripts/cli/runs/runtime.ts';
import { syncAll } from '../../scripts/follow/sync.ts';
import { connect } from '../../scripts/github/client.ts';
import { plural } from '../../scripts/lib/text.ts';
import { KEPT_DAYS } from '../../scripts/state/housekeeping.ts';
import { readRun, saveRun, unfinishedRuns } from '../../scripts/state/runs.ts';
import { writeState } from '../../scripts/state/state.ts';
import { writeQuietPullRequests } from '../inputs/followed.ts';
import { writeHistory } from '../inputs/history.ts';
import { readySample } from '../inputs/sample.ts';
import { scene } from '../timing.ts';

const now = new Date();
const EARLIER_RUNS = { sizes: [10] as [number], slowSizes: [100, 1000] };

/** The model waits for these many times in a run. */
const EACH_CALL = { 10: { times: 25 }, 1000: { times: 25 } };

const standsAt = (node: string) => (stdout: string) => JSON.parse(stdout).node === node;

/** They are recent, or housekeeping would set to work beside the timed command. */
function writeEarlierRuns(runs: number): void {
  writeHistory({ repos: runs, outcomes: 10 * runs, days: KEPT_DAYS - 1 }, now);
}

/** Each case takes the one run on to where it needs it, so any of them can be timed alone. */
const contribution = scene({
  ...EARLIER_RUNS,
  describe: (runs) => `the sample, ${plural(runs, 'earlier run')}`,
  async build(runs, { hub }) {
    writeEarlierRuns(runs);
    const target = (await readySample(hub)).url;
    const players = new Players(QUICK_SCRIPT);
    const reach = async (node?: string): Promise<Position> => players.play(await players.call(['start', target]), node);
    let planning: Promise<Run> | undefined;
    const atPlan = async (): Promise<string[]> => {
      planning ??= reach('plan').then(({ run_id }) => readRun(run_id));
      saveRun(await planning, new Date());
      return ['--run', (await planning).id];
    };
    return { hub, target, reach, atPlan };
  },
  cases: [
    {
      command: 'start --json',
      note: 'clone and profile',
      prepare: ({ target }) => [target],
      proof: standsAt('read-policy'),
      isOneOff: true,
    },
    { command: 'next --json', prepare: ({ atPlan }) => atPlan(), proof: standsAt('plan'), targets: EACH_CALL },
    {
      command: 'submit --json',
      note: 'a plan',
      prepare: ({ atPlan }) => atPlan(),
      input: () => JSON.stringify({ plan: PLAN }),
      proof: standsAt('build'),
    },
    {
      command: 'run',
      note: 'git grep',
      prepare: async ({ atPlan }) => [...(await atPlan()), '--', 'git', 'grep', 'Math.round'],
      proof: /src\/format\.js/,
      targets: EACH_CALL,
    },
    {
      command: 'run',
      note: 'a line that prints 7 MB',
      prepare: async ({ atPlan }) => [...(await atPlan()), '--', 'seq 1000000 | cat'],
      proof: (stdout) => stdout.length < 50_000 && /^1$/m.test(stdout) && /^1000000$/m.test(stdout),
    },
    {
      command: 'probe',
      note: 'base and head',
      prepare: async ({ reach }) => ['--run', (await reach('review')).run_id],
      input: () => HOUR_PROBE,
      proof: /base: exit 1.*head: exit 0/,
    },
    {
      command: 'next --json',
      note: 'an approval waits',
      prepare: async ({ reach }) => ['--run', (await reach()).run_id],
      proof: standsAt('approve'),
    },
    {
      command: 'approve --json',
      note: 'four writes, paced',
      prepare: async ({ reach }) => (await throughDialog(['approve', '--run', (await reach()).run_id])).slice(1),
      proof: (stdout, { hub }) => JSON.parse(stdout).pr_url === hub.world.pullRequests().at(-1)?.url,
      isOneOff: true,
    },
    {
      command: 'pr convert-to-draft --json',
      prepare: async ({ reach }) => {
        const { run_id, pr_url } = await reach();
        if (!pr_url) await new Players(QUICK_SCRIPT).approve({ run_id });
        return ['--run', run_id];
      },
      proof: standsAt('approve-round'),
      isOneOff: true,
    },
    {
      command: 'abort --json',
      prepare: async ({ reach }) => ['--run', unfinishedRuns()[0]?.id ?? (await reach('plan')).run_id],
      proof: /"status": ?"ended"/,
      isOneOff: true,
    },
  ],
});

const batches = scene({
  ...EARLIER_RUNS,
  describe: (runs) => `4 candidates, ${plural(runs, 'earlier run')}`,
  build(runs, { hub }) {
    writeEarlierRuns(runs);
    seedPopulation(hub, 4, ['welcoming']);
    writeState('preferences.md', '## Filters\ntopics: cli\n', { role: 'user' });
  },
  cases: [
    { command: 'loop 1 --json', proof: (stdout) => JSON.parse(stdout).runs.length === 1, isOneOff: true },
    { command: 'fleet 2 --json', proof: (stdout) => JSON.parse(stdout).prompts.length === 2, isOneOff: true },
  ],
});

const followed = scene({
  sizes: [5, 50],
  slowSizes: [500],
  describe: (size) => `${size} quiet pull requests`,
  async build(size, { hub }) {
    await writeQuietPullRequests(hub, size, now);
    return { hub, size };
  },
  cases: [
    {
      command: 'sync --json',
      proof(stdout, { size }) {
        const { items, moved, failures } = JSON.parse(stdout);
        return items.length === size && moved.length + failures.length === 0;
      },
      targets: { 50: { times: 30 }, 500: { times: 60, megabytes: 200 } },
    },
    { command: 'inbox --json', proof: (stdout, { size }) => JSON.parse(stdout).items.length === size },
    {
      command: 'start --json',
      note: 'adopt a pull request',
      prepare: ({ hub }) => [hub.openPullRequest(seedSample(hub).repo, { title: 'By hand', author: hub.login }).url],
      proof: standsAt('read-policy'),
      isOneOff: true,
    },
    {
      command: 'dismiss',
      async prepare({ hub }) {
        const draft = { title: 'By hand', author: hub.login, isDraft: true };
        const { url } = hub.openPullRequest(hub.world.repo('bench/followed-0'), draft);
        await syncAll({ ...runtime, github: connect });
        return [url];
      },
      proof: /^The maintainers' turn/,
      isOneOff: true,
    },
  ],
});

export const RUN_SCENES = [contribution, batches, followed];
