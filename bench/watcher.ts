// What the watcher costs while nothing happens. It runs the real `superhuman watch`.
import { execa } from 'execa';
import { pluginPath } from '../scripts/lib/plugin.ts';
import { updateState } from '../scripts/state/state.ts';
import type { Stage } from './stage.ts';

/** No other wait is this long, so the preload can tell it. */
const INTERVAL_SECONDS = 86_400;

/** The watcher's peak resident memory in megabytes, over polls that follow each other without a pause. */
export async function measureWatcherMemory(stage: Stage, polls: number): Promise<number> {
  await watchRepos(stage, 1, 1);
  const { stdout } = await execa(pluginPath('bin/superhuman'), ['watch'], {
    env: {
      NODE_OPTIONS: `--require ${JSON.stringify(pluginPath('bench/hurry.cjs'))}`,
      BENCH_POLLS: String(polls),
      BENCH_INTERVAL_SECONDS: String(INTERVAL_SECONDS),
    },
  });
  return Number(stdout) / 1024;
}

/** Each has so many comments, which the watcher has seen. */
export async function watchRepos({ hub }: Stage, count: number, comments = 100): Promise<void> {
  const repos = Array.from({ length: count }, (_, index) => `watched/repo-${index}`);
  for (const name of repos) {
    const issue = hub.openIssue(hub.createRepo(name, { files: { 'README.md': name } }), { title: 'A question' });
    for (let index = 0; index < comments; index++) hub.comment(issue, { body: `Comment ${index}` });
  }
  updateState('config.json', { role: 'user' }, () => ({
    authorizedUsers: ['maintainer'],
    watch: { repos, intervalSeconds: INTERVAL_SECONDS },
  }));
  await execa(pluginPath('bin/superhuman'), ['watch', '--once']);
}
