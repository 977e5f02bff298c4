import type { Candidate, Findings, Health, Opening } from '../../../schemas/types/finder_cache.ts';
import type { ShortlistedRepo } from '../../../schemas/types/repo-shortlist.ts';
import { estimateMerge } from '../../estimate/estimate.ts';
import { Failure } from '../../lib/errors.ts';
import type { Repo } from '../../lib/repo.ts';
import { plural } from '../../lib/text.ts';
import type { History } from '../history.ts';

const WEIGHTS = { responsiveness: 35, outside_contributor_track: 25, opportunity_quality: 25, ai_friendliness: 15 };

/** Keywords cannot tell a welcome from a warning, so a mention of AI costs nothing. A ban drops the repo. */
const AI_SCORE = 100;

/** One good issue matters most, and two more show that it is no accident. */
const ISSUE_WEIGHTS = [0.5, 0.3, 0.2];
/** A higher share of merges from outsiders earns no more. */
const FULL_SHARE = 0.5;

/** The samples are small, so scores this close tell two repos apart no better than chance. */
const TIE_MARGIN = 2;

/** Each score runs from 0 to 100. */
export function scoreRepo(candidate: Candidate, { health, ai, issues }: Findings, history: History): ShortlistedRepo {
  const untried = issues.filter(({ number }) => !history.tried.has(number));
  const outsiders = { repo_merged: health.outsiders_merged, repo_closed: health.outsiders_closed };
  const outsidersChance = estimateMerge({ ...outsiders, own_merged: 0, own_closed: 0 }).p;
  const parts = {
    responsiveness: Math.round(responsiveness(health)),
    outside_contributor_track: Math.round(50 * Math.min(1, health.outsider_share / FULL_SHARE) + 50 * outsidersChance),
    opportunity_quality: Math.round(
      ISSUE_WEIGHTS.reduce((sum, weight, n) => sum + weight * (untried[n]?.score ?? 0), 0),
    ),
    ai_friendliness: AI_SCORE,
  };
  const total = (Object.keys(WEIGHTS) as (keyof typeof WEIGHTS)[]).reduce(
    (sum, key) => sum + WEIGHTS[key] * parts[key],
    0,
  );
  const { repo, stars, language, topics, description } = candidate;
  const [best] = untried;
  return {
    repo,
    scores: { final: Math.round(total / 10) / 10, ...parts },
    estimate: estimateMerge({ ...outsiders, own_merged: history.record.merged, own_closed: history.record.closed }),
    reasons: [
      ...healthReasons(health),
      issuesReason(untried),
      ai === 'none' ? 'no AI rules found' : 'its guides mention AI',
    ],
    best_issue: best ? { number: best.number, url: best.url, title: best.title } : null,
    stars,
    language,
    topics,
    description,
  };
}

function responsiveness({ reply_hours, merge_hours }: Health): number {
  return 60 * swiftness(reply_hours ?? merge_hours, 6, 14 * 24) + 40 * swiftness(merge_hours, 24, 60 * 24);
}

/** From 1 at `best` to 0 at `worst`, losing as much for each doubling of the wait. */
function swiftness(hours: number | null, best: number, worst: number): number {
  return hours === null ? 0 : Math.max(0, 1 - Math.log(Math.max(hours, best) / best) / Math.log(worst / best));
}

function healthReasons({ reply_hours, merge_hours, outsider_share }: Health): string[] {
  return [
    ...(reply_hours === null ? [] : [`replies in ${duration(reply_hours)}`]),
    ...(merge_hours === null ? [] : [`merges in ${duration(merge_hours)}`]),
    `${Math.round(100 * outsider_share)}% of merges from outsiders`,
  ];
}

function issuesReason(issues: Opening[]): string {
  return issues.length === 0 ? 'no free issue among the latest' : plural(issues.length, 'free issue');
}

function duration(hours: number): string {
  return hours < 48 ? plural(Math.ceil(hours), 'hour') : plural(Math.round(hours / 24), 'day');
}

/** The repos that could as well be first. Empty when the first stands alone. */
export function tiedForFirst(repos: ShortlistedRepo[]): ShortlistedRepo[] {
  const best = Math.max(...repos.map(({ scores }) => scores.final));
  const tied = repos.filter(({ scores }) => best - scores.final <= TIE_MARGIN);
  return tied.length > 1 ? tied : [];
}

/** Puts first the one of the tied repos that the person's notes favour, and says so. No score changes. */
export function preferring(repos: ShortlistedRepo[], preferred: Repo): ShortlistedRepo[] {
  const winner = tiedForFirst(repos).find(({ repo }) => repo === preferred);
  if (!winner) {
    throw new Failure(
      'bad-input',
      `${preferred} is not tied for first place.`,
      `Prefer one of several repos within ${TIE_MARGIN} points of the best, or none.`,
    );
  }
  return [{ ...winner, notes: 'Your notes settled a tie in its favour.' }, ...repos.filter((repo) => repo !== winner)];
}
