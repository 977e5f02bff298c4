// Made-up state of someone who has contributed for a year, with something for every section of the dashboard.
import type { Run } from '../../schemas/types/run.ts';
import { parseRepo } from '../../scripts/lib/repo.ts';
import { DAY, HOUR, later, MINUTE } from '../../scripts/lib/time.ts';
import { block } from '../../scripts/state/blocklist.ts';
import { acquireLease } from '../../scripts/state/lease.ts';
import { recordOutcome } from '../../scripts/state/outcomes.ts';
import { writeHistory, writeRows } from './history.ts';
import { sampleCard, sampleRun } from './records.ts';

const NAMES = ['timespan', 'ledger', 'tilemap', 'mailroom', 'quill', 'harbour', 'sieve', 'lantern'];
const REVIEW_AWAITED = 'It waits for a first review. Its checks pass.';
const HOST = 'https://github.example';

export function writeOrdinaryState(now: Date): void {
  const ago = (milliseconds: number): string => later(now, -milliseconds);
  writeHistory({ repos: NAMES.length, outcomes: 90 }, now, (index) => parseRepo(`example/${NAMES[index]}`));
  const runs = [awaitingApproval(ago(12 * MINUTE)), improving(ago(2 * MINUTE)), inReview(ago(3 * DAY))] as const;
  for (const run of runs) writeRows(`runs/${run.id}/run.json`, [run]);
  acquireLease({ repo: parseRepo(runs[1].repo), run: runs[1].id, now });

  const card = sampleCard('example/ledger', 'Amounts are Decimal, never float.', 0.65, ago(40 * DAY));
  writeRows('repos/example-ledger/lessons.jsonl', [card]);
  writeRows('global/lesson_regressions.jsonl', [
    { rule_id: card.id, repo: 'example/ledger', kind: 'maintainer_reraise', ts: ago(9 * DAY) },
  ]);
  block(parseRepo('example/atlas'), now, { reason: 'my employer' });
  const halt = { pr_url: null, repo: 'example/beacon', final_scores: null, iterations: 0, closed_at: ago(HOUR) };
  recordOutcome({ ...halt, outcome: 'suspicious_halt' }, now);
  const members = runs.map(({ repo, issue, id }) => ({ repo, issue: issue?.number, run_id: id }));
  writeRows('global/batches.json', [{ fleet: { started_at: ago(4 * DAY), size: members.length, members } }]);
}

function awaitingApproval(time: string): Run {
  return sampleRun('example/timespan', time, {
    issue: issueIn('timespan', 412, 'format() rounds 119.6 s to "1m 60s"'),
    status: 'parked',
    node: 'approve',
    finals: [78, 91, 96],
    max_iterations: 3,
    waiting: { on: 'person', reason: 'The pull request is ready for approval.' },
    question: {
      summary: 'Open a pull request: Round before splitting into units\n2 files, +19 -3',
      preview: 'preview.md',
      digest: '0',
    },
  });
}

function improving(time: string): Run {
  const issue = issueIn('ledger', 1288, 'CSV import drops the sign of refunds');
  const run = sampleRun('example/ledger', time, { issue, finals: [58, 69, 75], max_iterations: 6 });
  Object.assign(run.scores[2] ?? {}, { raw: 86, caps_applied: ['broken_card'], plateaued: ['docs'] });
  return run;
}

function inReview(time: string): Run {
  return sampleRun('example/tilemap', time, {
    issue: issueIn('tilemap', 97, 'Tiles at the antimeridian are drawn twice'),
    pull_request: { number: 103, url: `${HOST}/example/tilemap/pull/103` },
    status: 'parked',
    node: 'parked',
    finals: [66, 83, 95, 97],
    max_iterations: 6,
    waiting: { on: 'maintainer', reason: REVIEW_AWAITED, why: REVIEW_AWAITED },
  });
}

function issueIn(name: string, number: number, title: string): Run['issue'] {
  return { number, title, url: `${HOST}/example/${name}/issues/${number}` };
}
