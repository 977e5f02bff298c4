import type { StandIn } from '../../playground/github/stand-in.ts';
import { noteSync } from '../../scripts/follow/following.ts';
import type { Followed } from '../../scripts/follow/round.ts';
import { connect } from '../../scripts/github/client.ts';
import { fetchSnapshots } from '../../scripts/github/snapshot.ts';
import { parseRepo } from '../../scripts/lib/repo.ts';
import { writeRows } from './history.ts';
import { sampleRun } from './records.ts';

/** Our open pull requests, each in its own repo, on which nothing has happened since their runs last looked. */
export async function writeQuietPullRequests(hub: StandIn, count: number, now: Date): Promise<void> {
  const opened = Array.from({ length: count }, (_, index) => {
    const repo = parseRepo(`bench/followed-${index}`);
    const upstream = hub.createRepo(repo, { files: { 'a.txt': 'one\n' } });
    const pullRequest = hub.openPullRequest(upstream, { title: 'Fix', author: hub.login, files: { 'a.txt': 'two\n' } });
    return { ...pullRequest, repo };
  });
  const snapshots = await fetchSnapshots(await connect(), opened);
  const runs = opened.map(({ repo, number, url, headRefOid: head }, index) => {
    const seen = { snapshot: snapshots[index]?.digest ?? '', head };
    return sampleRun(repo, now.toISOString(), {
      ...{ status: 'parked', node: 'parked', pull_request: { number, url } },
      waiting: { on: 'maintainer', reason: 'It awaits a review.' },
      facts: { followed: { seen, rounds: 0, handled: [], tried: [], redRounds: 0 } satisfies Followed },
    });
  });
  for (const run of runs) writeRows(`runs/${run.id}/run.json`, [run]);
  noteSync(
    runs.map(({ id }) => id),
    now,
  );
}
