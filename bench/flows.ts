// What whole flows cost in reading, calls and requests. The model and the person are scripted.
import { readdirSync } from 'node:fs';
import { execa } from 'execa';
import { inView, JOIN_COMMENTS, JOIN_SCRIPT, ourComments } from '../playground/demo/join-script.ts';
import { Players, type Position } from '../playground/demo/players.ts';
import { SAMPLE_SCRIPT } from '../playground/demo/script.ts';
import type { StandIn } from '../playground/github/stand-in.ts';
import type { Issue } from '../playground/github/world/model.ts';
import { seedIssues, seedPopulation } from '../playground/population.ts';
import { pluginPath, readContract, readPluginFile } from '../scripts/lib/plugin.ts';
import { readState, writeState } from '../scripts/state/state.ts';
import { bytesOf, type Cost, readingOf, trafficOf } from './costs.ts';
import { writeQuietPullRequests } from './inputs/followed.ts';
import { readySample } from './inputs/sample.ts';
import type { Stage } from './stage.ts';
import { measureWatcherMemory, watchRepos } from './watcher.ts';

export interface Flow {
  name: string;
  /** Upper limits. */
  target?: Cost;
  /** It takes too long for every run of the benchmark. */
  isSlow?: boolean;
  /** Throws unless the flow did its job. */
  play: (stage: Stage) => Promise<Cost>;
}

const POLLS = ['PullRequest', 'GET /repos/{owner}/{name}/actions/runs', 'Snapshots', 'Feedback'];

export const FLOWS: Flow[] = [
  {
    name: 'every contract and command',
    target: { contractBytes: 60_000 },
    async play() {
      const files = ['agents', 'commands'].flatMap((dir) => readdirSync(pluginPath(dir)).map((file) => [dir, file]));
      return { contractBytes: bytesOf(files.map((path) => readPluginFile(...path))) };
    },
  },
  {
    name: 'run of three iterations on a named issue',
    target: { contractBytes: 40_000, calls: 15, requests: 15 },
    async play({ hub }) {
      const players = new Players(SAMPLE_SCRIPT);
      players.answersTogether = true;
      const { iteration, pr_url } = await publish(players, (await readySample(hub)).url);
      expect(iteration === 3 && pr_url, 'a pull request after three iterations');
      return { ...readingOf('contribute', players.calls), ...trafficOf(hub, POLLS) };
    },
  },
  {
    name: 'find: 10 of 100 candidates that all pass',
    target: { requests: 40 },
    play({ hub }) {
      seedPopulation(hub, 100, ['welcoming']);
      return find(hub);
    },
  },
  {
    name: 'find again within 24 hours',
    target: { requests: 3 },
    async play({ hub }) {
      seedPopulation(hub, 10, ['welcoming']);
      await find(hub);
      hub.requests.length = 0;
      return find(hub);
    },
  },
  {
    name: 'issue selection over 100 issues',
    target: { requests: 4 },
    async play({ hub }) {
      seedIssues(hub, hub.createRepo('bench/busy', { files: { 'README.md': '' } }), 100);
      const { candidates, skipped = [] } = await superhuman<Record<string, unknown[]>>('issues', 'bench/busy');
      expect(candidates?.length && candidates.length + skipped.length === 100, 'a verdict on each issue');
      return { calls: 1, ...trafficOf(hub) };
    },
  },
  {
    name: 'sync of 100 quiet pull requests, half made by hand',
    target: { requests: 6 },
    async play({ hub }) {
      await writeQuietPullRequests(hub, 50, new Date());
      for (const { repository } of hub.world.pullRequests()) {
        hub.openPullRequest(repository, { title: 'By hand', author: hub.login });
      }
      hub.requests.length = 0;
      const { items, failures } = await superhuman<Record<string, unknown[]>>('sync');
      expect(items?.length === 100 && failures?.length === 0, 'an inbox of 100');
      return { calls: 1, ...trafficOf(hub) };
    },
  },
  {
    name: 'invited loop, from invitation to pull request',
    target: { comments: 2, charactersInView: 3000, answers: 4 },
    async play({ hub }) {
      const issue = await readySample(hub);
      const players = new Players(JOIN_SCRIPT);
      players.answersTogether = true;
      const { charactersInView } = await playInvited(hub, issue, players);
      const comments = ourComments(issue, hub.login).length;
      return { ...readingOf('contribute-to', players.calls), comments, charactersInView, ...trafficOf(hub) };
    },
  },
  {
    name: 'idle poll of 50 repos',
    target: { requests: 2 },
    async play(stage) {
      const { hub } = stage;
      await watchRepos(stage, 50);
      hub.requests.length = 0;
      await superhuman('watch', '--once');
      expect(hub.requests.length >= 50, 'a look at each repo');
      return trafficOf(hub);
    },
  },
  {
    name: 'watcher over 10,000 polls of one repo',
    target: { megabytes: 150 },
    async play(stage) {
      const megabytes = await measureWatcherMemory(stage, 10_000);
      expect(stage.hub.requests.length >= 10_000, 'a request for each poll');
      return { megabytes, ...trafficOf(stage.hub) };
    },
  },
];

export async function publish(players: Players, target: string): Promise<Position> {
  return players.approve(await players.play(await players.call(['start', target])));
}

/** Takes the invited loop to its pull request. Also gives the most that our comments showed on the way. */
export async function playInvited(
  hub: StandIn,
  issue: Issue,
  players: Players,
): Promise<{ run_id: string; charactersInView: number }> {
  writeState('config.json', { ...readState('config.json'), authorizedUsers: ['maintainer'] }, { role: 'user' });
  const played = { run_id: '', charactersInView: 0 };
  for (const comment of JOIN_COMMENTS) {
    hub.comment(issue, comment);
    const joined = await players.play(await players.call(['join', issue.url]));
    await players.play(joined.question ? await players.approve(joined) : joined);
    const shown = ourComments(issue, hub.login).map(({ body }) => inView(body));
    played.run_id = joined.run_id;
    played.charactersInView = Math.max(played.charactersInView, shown.join('').length);
  }
  expect(hub.world.pullRequests().at(-1)?.author === hub.login, 'a pull request');
  return played;
}

async function find(hub: StandIn): Promise<Cost> {
  const { repos } = await superhuman<{ repos: unknown[] }>('find', '--topic', 'cli');
  expect(repos.length === 10, 'ten repos');
  const contractBytes = bytesOf([readPluginFile('commands/repo-finder.md'), readContract('repo-finder')]);
  return { contractBytes, calls: 1, ...trafficOf(hub) };
}

async function superhuman<T>(...args: string[]): Promise<T> {
  return JSON.parse((await execa(pluginPath('bin/superhuman'), [...args, '--json'])).stdout);
}

export function expect(condition: unknown, result: string): asserts condition {
  if (!condition) throw new Error(`The flow did not give ${result}.`);
}
