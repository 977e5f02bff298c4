// The verbs that need only the state root.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { throughDialog } from '../../playground/demo/players.ts';
import { sampleFiles } from '../../playground/seed.ts';
import { parseRepo } from '../../scripts/lib/repo.ts';
import { block } from '../../scripts/state/blocklist.ts';
import { readConfig } from '../../scripts/state/config.ts';
import { recordOutcome } from '../../scripts/state/outcomes.ts';
import { checkoutDir, clonesDir } from '../../scripts/state/paths.ts';
import { writeRunFile } from '../../scripts/state/run-files.ts';
import { allRuns } from '../../scripts/state/runs.ts';
import { readState, statePath } from '../../scripts/state/state.ts';
import { writeHistory, writeOutcomes, writeRows } from '../inputs/history.ts';
import { writeOrdinaryState } from '../inputs/ordinary-state.ts';
import { sampleRun } from '../inputs/records.ts';
import { count } from '../report.ts';
import { scene } from '../timing.ts';

const now = new Date();
const REPO = parseRepo('bench/newcomer');
const PROFILE = JSON.stringify({
  ...{ repo: REPO, generated_at: now, default_branch: 'main', language: 'Go' },
  ...{ commit_convention: 'conventional', test_runner: 'go test', sampled_prs: [1, 2, 3] },
});
const HALT = { repo: REPO, pr_url: null, run_id: 'halted', final_scores: null, iterations: 0 };
const REQUEST = 'Only you can do this: attach a screenshot.';
const WRITE = { times: 4 };

const ordinary = scene({
  sizes: [1],
  describe: () => "a year's ordinary state",
  build: () => writeOrdinaryState(now),
  cases: [
    { command: 'dashboard', proof: /example\/timespan/, targets: { 1: { times: 5 } } },
    { command: 'inbox', proof: /example\/tilemap/ },
    { command: 'lease example/ledger', proof: /holds example\/ledger until/ },
    { command: 'queries --topic cli', proof: /^topic:cli / },
    { command: 'graph show oss-contribution', proof: /^flowchart/ },
    { command: 'doctor', proof: /No check failed/ },
    { command: '--help', proof: /dashboard/ },
  ],
});

const waiting = scene({
  sizes: [50, 500],
  describe: (size) => `${size} pull requests that need you`,
  build(size) {
    for (let number = 1; number <= size; number++) {
      const repo = `bench/repo-${number}`;
      const run = sampleRun(repo, now.toISOString(), {
        ...{
          status: 'parked',
          node: 'parked',
          pull_request: { number, url: `https://github.com/${repo}/pull/${number}` },
        },
        waiting: { on: 'person', reason: REQUEST, why: REQUEST },
      });
      writeRows(`runs/${run.id}/run.json`, [run]);
    }
    return size;
  },
  cases: [
    {
      command: 'inbox',
      note: 'one screenful',
      proof: (stdout, size) => stdout.length < 6000 && stdout.includes(`And ${size - 20} more`),
      targets: { 500: { times: 10 } },
    },
    { command: 'inbox --all', proof: (stdout, size) => stdout.split(REQUEST).length === size + 1 },
    {
      command: 'dashboard',
      note: 'one screenful',
      proof: (stdout, size) => stdout.length < 6000 && stdout.includes(`and ${size - 10} more`),
      targets: { 500: { times: 10 } },
    },
  ],
});

const history = scene({
  sizes: [20, 200, 2000],
  describe: (repos) => `${count(repos)} repos, ${count(50 * repos)} outcomes`,
  build(repos, { dir }) {
    writeHistory({ repos, outcomes: 50 * repos }, now);
    return { repos, page: join(dir, 'page.html') };
  },
  cases: [
    {
      command: 'dashboard --json',
      proof: (stdout, { repos }) => JSON.parse(stdout).outcomes.total === 50 * repos,
      targets: { 2000: { times: 30, megabytes: 300 } },
    },
    {
      command: 'dashboard --html',
      prepare: ({ page }) => [page],
      proof: (_, { page }) => readFileSync(page, 'utf8').includes('<svg'),
    },
    {
      command: 'state write repo_profile.json',
      prepare() {
        rmSync(statePath('repo_profile.json', { repo: REPO }), { force: true });
        return ['--repo', REPO, '--as', 'repo-profiler'];
      },
      input: () => PROFILE,
      proof: () => readState('repo_profile.json', { repo: REPO })?.language === 'Go',
      targets: { 20: WRITE, 200: WRITE, 2000: WRITE },
    },
    { command: 'state read lessons.jsonl', prepare: () => ['--repo', 'bench/repo-7'], proof: /changelog entry/ },
    { command: 'state check --json', proof: (stdout, { repos }) => JSON.parse(stdout).checked > 4 * repos },
    { command: 'block', prepare: () => ['bench/repo-3'], proof: /^Blocked bench\/repo-3/ },
    { command: 'unblock', prepare: () => [block(REPO, now, {}).repo], proof: /^Unblocked/ },
    {
      command: 'trust',
      prepare: async () => (await throughDialog(['trust', REPO])).slice(1),
      proof: () => readConfig().trustedRepos.includes(REPO),
    },
    {
      command: 'clear',
      async prepare() {
        recordOutcome({ ...HALT, outcome: 'suspicious_halt', closed_at: now.toISOString() }, now);
        return (await throughDialog(['clear', REPO])).slice(1);
      },
      proof: () => !readState('repo_cooldown.json')?.cooldowns.some(({ repo }) => repo === REPO),
      targets: { 200: { times: 20 }, 2000: { times: 60 } },
    },
    {
      command: 'clean --dry-run',
      prepare() {
        writeRunFile(allRuns()[0]?.id ?? '', 'preview.md', 'A file of an ended run.');
        return [];
      },
      proof: /^Would remove .*papers/m,
      targets: { 2000: { times: 25 } },
    },
  ],
});

const leftovers = scene({
  sizes: [5],
  slowSizes: [50],
  describe: (runs) => `${runs} ended runs with clones`,
  build(runs, { hub }) {
    const { dir } = hub.createRepo('bench/cloned', { files: sampleFiles() });
    writeHistory({ repos: runs, outcomes: runs }, now);
    for (const { id } of allRuns()) execFileSync('git', ['clone', '--quiet', dir, checkoutDir(id)]);
    return runs;
  },
  cases: [
    {
      command: 'clean --json',
      proof: (stdout, runs) => JSON.parse(stdout).archived.length === runs && readdirSync(clonesDir()).length === 0,
      targets: { 5: { times: 30 }, 50: { times: 120 } },
      isOneOff: true,
    },
  ],
});

const outcomes = scene({
  sizes: [1000, 10_000, 100_000],
  describe: (rows) => `${count(rows / 10)} repos, ${count(rows)} outcomes`,
  build: (rows) => writeOutcomes({ repos: rows / 10, outcomes: rows }, now),
  cases: [
    {
      command: 'eligible --json',
      note: 'cooldowns derived afresh',
      prepare() {
        rmSync(statePath('repo_cooldown.json'), { force: true });
        return [REPO];
      },
      proof: (stdout) => JSON.parse(stdout).eligible && Boolean(readState('repo_cooldown.json')?.cooldowns.length),
      targets: { 100000: { times: 25, megabytes: 250 } },
    },
    { command: 'eligible --json', note: 'log unchanged', prepare: () => [REPO], proof: /"eligible": ?true/ },
  ],
});

export const STATE_SCENES = [ordinary, waiting, history, leftovers, outcomes];
