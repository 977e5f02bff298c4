import type { Candidate, Search } from '../../../schemas/types/finder_cache.ts';
import type { RepoShortlist, ShortlistedRepo } from '../../../schemas/types/repo-shortlist.ts';
import type { GitHub } from '../../github/client.ts';
import { GitHubUnavailable } from '../../github/errors.ts';
import { lastOfEach } from '../../lib/collections.ts';
import { digestOf } from '../../lib/digest.ts';
import { parseRepo, type Repo } from '../../lib/repo.ts';
import { plural } from '../../lib/text.ts';
import { DAY, elapsed } from '../../lib/time.ts';
import { rememberedBan } from '../../policy/remembered.ts';
import { eligibilityChecker } from '../../state/eligibility.ts';
import { readState, updateState, writeState } from '../../state/state.ts';
import { buildQueries } from '../build_queries.ts';
import { historyReader } from '../history.ts';
import type { Filters } from '../preferences/filters.ts';
import { readPreferences, withOverrides } from '../preferences/preferences.ts';
import { BANS_AI, examine } from './examine.ts';
import { Pace } from './pace.ts';
import { preferring, scoreRepo } from './score.ts';
import { searchRepos } from './search.ts';

export const DEFAULT_COUNT = 10;
export const MAX_COUNT = 25;

export interface Progress {
  checked: number;
  total: number;
  /** Seconds for which GitHub's limit now holds the search. */
  wait?: number;
}

export interface FindOptions {
  count?: number;
  /** Filters for this call alone. */
  overrides?: Partial<Filters>;
  now: Date;
  /** How many repos with an issue to take make a wait for more not worth while. By default, `count`. */
  enough?: number;
  onProgress?: (progress: Progress) => void;
  /** Ask GitHub again even though the last answer is under a day old. */
  refresh?: boolean;
  /** The repo that the person's notes favour among those tied for first. */
  prefer?: Repo;
}

export interface Shortlist extends Required<RepoShortlist> {
  criteria: { queries: string[]; hits: number };
}

/**
 * The best repos for the person's filters, also saved as repo-shortlist.json. What GitHub said is kept for a day. The
 * blocklist, the cooldowns and the issues already tried are applied on every call.
 */
export async function findRepos(github: GitHub, options: FindOptions): Promise<Shortlist> {
  const { count = DEFAULT_COUNT, overrides, now, prefer } = options;
  const queries = buildQueries(withOverrides(readPreferences(), overrides));
  const barred = barrier(now);
  const search = await completedSearch(github, queries, barred, options);

  const candidates = lastOfEach(search.candidates, ({ repo }) => repo).map(withRememberedBan);
  const dropped = candidates.flatMap((candidate) => {
    const reason = barred(candidate) ?? candidate.dropped;
    return reason ? [{ repo: candidate.repo, reason }] : [];
  });
  const open = candidates.filter((candidate) => !barred(candidate));
  const unchecked = open.filter(isUnchecked).map(({ repo }) => repo);
  const scored = byScore(open);
  if (scored.length === 0 && unchecked.length > 0) {
    throw new GitHubUnavailable(`it failed to answer for ${plural(unchecked.length, 'repo')}, and no other passed`);
  }

  const ordered = prefer ? preferring(scored, prefer) : scored;
  const repos = ordered.slice(0, count).map((repo, index) => ({ rank: index + 1, ...repo }));
  const shortlist = {
    generated_at: search.generated_at,
    criteria: { queries, hits: search.hits },
    coverage: {
      candidates: candidates.length,
      survivors: scored.length,
      scored: scored.length,
      returned: repos.length,
    },
    repos,
    dropped,
    unchecked,
  };
  writeState('repo-shortlist.json', shortlist, { role: 'repo-finder' });
  return shortlist;
}

type Barrier = (candidate: Candidate) => string | undefined;

/** Picks up where the cached search stopped, and keeps what it learns even when GitHub fails halfway. */
async function completedSearch(
  github: GitHub,
  queries: string[],
  barred: Barrier,
  { now, refresh, onProgress, count = DEFAULT_COUNT, enough = count }: FindOptions,
): Promise<Search> {
  let candidates: Candidate[] = [];
  const listed = (): ShortlistedRepo[] => byScore(candidates.filter((one) => !barred(one)).map(withRememberedBan));
  const hasEnough = (): boolean => listed().filter(({ best_issue }) => best_issue).length >= enough;
  const pending = (): Candidate[] => candidates.filter((candidate) => isUnchecked(candidate) && !barred(candidate));
  const report = (wait?: number): void =>
    onProgress?.({ checked: candidates.length - pending().length, total: candidates.length, wait });
  const pace = new Pace(github.timer, { hasEnough, onWait: report });

  const key = digestOf([github.host.graphqlUrl, queries.toSorted()]);
  const cached = refresh ? undefined : cachedSearch(key, now);
  const search = cached ?? { key, generated_at: now.toISOString(), ...(await searchRepos(github, queries, now, pace)) };
  candidates = search.candidates;
  if (cached && (pending().length === 0 || hasEnough())) return cached;

  const onJudged = (asked: Candidate, judged: Candidate): void => {
    candidates[candidates.indexOf(asked)] = judged;
    report();
  };
  const save = (): void => cacheSearch(search, now);
  report();
  try {
    await examine(github, pending(), { viewer: search.viewer, now, pace, onJudged, save });
  } catch (error) {
    if (!(error instanceof GitHubUnavailable) || listed().length === 0) throw error;
  } finally {
    save();
  }
  return search;
}

function barrier(now: Date): Barrier {
  const eligibility = eligibilityChecker(now);
  return (candidate) => {
    const refusal = namesOf(candidate)
      .map(eligibility)
      .find((eligibility) => !eligibility.eligible);
    return refusal && (refusal.cause === 'blocked' ? 'it is on your blocklist' : 'it is in cooldown');
  };
}

function withRememberedBan(candidate: Candidate): Candidate {
  const { findings, ...rest } = candidate;
  const ban = findings && rememberedBan(parseRepo(candidate.repo));
  return ban && ban.metAt !== findings.outdated_ban ? { ...rest, dropped: BANS_AI } : candidate;
}

function byScore(candidates: Candidate[]): ShortlistedRepo[] {
  const historyOf = historyReader();
  return candidates
    .flatMap((candidate) =>
      candidate.findings ? scoreRepo(candidate, candidate.findings, historyOf(namesOf(candidate))) : [],
    )
    .sort((a, b) => b.scores.final - a.scores.final || a.repo.localeCompare(b.repo));
}

function isUnchecked({ dropped, findings }: Candidate): boolean {
  return !dropped && !findings;
}

function namesOf({ repo, renamed_from }: Candidate): Repo[] {
  return [repo, ...(renamed_from ? [renamed_from] : [])].map(parseRepo);
}

const CACHE = 'finder_cache.json';
const MAX_SEARCHES = 10;

function cachedSearch(key: string, now: Date): Search | undefined {
  return readState(CACHE)?.searches.find((search) => search.key === key && isFresh(search, now));
}

function cacheSearch(search: Search, now: Date): void {
  updateState(CACHE, { role: 'repo-finder' }, (cache) => {
    const others = (cache?.searches ?? []).filter((other) => other.key !== search.key && isFresh(other, now));
    return { searches: [search, ...others].slice(0, MAX_SEARCHES) };
  });
}

function isFresh({ generated_at }: Search, now: Date): boolean {
  // Either way round: a search made by a parallel run can be a moment ahead of `now`.
  return Math.abs(elapsed(generated_at, now)) < DAY;
}
