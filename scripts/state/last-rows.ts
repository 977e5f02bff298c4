import type { MergeOutcome } from '../../schemas/types/merge_outcome.ts';
import { type Repo, tryParseRepo } from '../lib/repo.ts';

const MARK = String.raw`"\w+":(?:10|\d)(?:\.\d+)?`;
/** Only scores that are sure to be valid. */
const PLAIN_SCORES = new RegExp(String.raw`"final_scores":\{(?:${MARK},){0,20}${MARK}\}`, 'g');

export type LatestOutcome = MergeOutcome & { repo: Repo };

/** What a row is about: its pull request or, where nothing was published, its run. */
export function outcomeKey({ pr_url, run_id }: Pick<MergeOutcome, 'pr_url' | 'run_id'>): string | undefined {
  return pr_url ? (pr_url.endsWith('/') ? pr_url.slice(0, -1) : pr_url).toLowerCase() : run_id;
}

/** Scores are half of a row, and neither cooldowns nor the dashboard use them. */
export function withoutScores(lines: string): string {
  return lines.replace(PLAIN_SCORES, '"final_scores":null');
}

/** For a scan: passes on only the last row for each pull request or run. A row that names neither stands alone. */
export function lastRowsTo(visit: (row: LatestOutcome) => void): (row: MergeOutcome) => void {
  const repos = new Map<string, Repo | undefined>();
  const seen = new Set<string>();
  return (row) => {
    const repo = repos.get(row.repo) ?? repos.set(row.repo, tryParseRepo(row.repo)).get(row.repo);
    const key = outcomeKey(row);
    if (!repo || (key !== undefined && seen.has(key))) return;
    if (key !== undefined) seen.add(key);
    row.repo = repo;
    visit(row as LatestOutcome);
  };
}
