import { statSync } from 'node:fs';
import type { Cooldown, RepoCooldown } from '../../schemas/types/repo_cooldown.ts';
import { type Repo, tryParseRepo } from '../lib/repo.ts';
import { DAY, elapsed, HOUR } from '../lib/time.ts';
import { type LatestOutcome, lastRowsTo, withoutScores } from './last-rows.ts';
import { SCORER } from './roles.ts';
import { readState, statePath, writeState } from './state.ts';
import { withFolderLock } from './store.ts';

const FILE = 'repo_cooldown.json';
const LOG = 'merge_outcomes.jsonl';

const WINDOW = 180 * DAY;
const AFTER_SETBACKS = 90 * DAY;
const AFTER_HALT = 180 * DAY;
const SETBACKS_TO_COOL = 2;
/** Outcomes leave the window as time passes, so even a log that has not changed is read again now and then. */
const FRESH_FOR = HOUR;

/** The repos that are cooling down now, derived afresh if the stored list is behind the log. */
export function activeCooldowns(now: Date): Map<Repo, Cooldown> {
  const stored = readState(FILE);
  return inForce((isBehindLog(stored, now) ? regenerateCooldowns(now) : stored)?.cooldowns ?? [], now);
}

export function inForce(cooldowns: readonly Cooldown[], now: Date): Map<Repo, Cooldown> {
  const active = new Map<Repo, Cooldown>();
  for (const cooldown of cooldowns) {
    const repo = tryParseRepo(cooldown.repo);
    if (repo && cooldown.cooldown_until && elapsed(cooldown.cooldown_until, now) < 0) active.set(repo, cooldown);
  }
  return active;
}

export function regenerateCooldowns(now: Date): RepoCooldown {
  return withFolderLock(FILE, {}, () => {
    const derived_from = logStamp();
    const tally = new CooldownTally(now);
    readState(LOG, {}, { visit: lastRowsTo((row) => tally.add(row)), skim: withoutScores });
    const file = { version: 1, generated_at: now.toISOString(), derived_from, cooldowns: tally.cooldowns() };
    writeState(FILE, file, { role: SCORER });
    return file;
  });
}

interface History {
  /** In milliseconds, as is each setback's time. */
  lastMerge: number;
  /** Those within the window, the last first. */
  setbacks: { outcome: LatestOutcome['outcome']; time: number }[];
}

/** Derives the cooldowns from the log's rows, which it is given the last first. */
export class CooldownTally {
  readonly #histories = new Map<Repo, History>();
  readonly #windowStart: number;

  constructor(readonly now: Date) {
    this.#windowStart = now.getTime() - WINDOW;
  }

  add(row: LatestOutcome): void {
    const { repo, outcome, closed_at } = row;
    if (outcome !== 'merged' && !isSetback(row)) return;
    let history = this.#histories.get(repo);
    if (!history) {
      history = { lastMerge: Number.NEGATIVE_INFINITY, setbacks: [] };
      this.#histories.set(repo, history);
    }
    if (this.#hasRecentMerge(history)) return;
    const time = Date.parse(closed_at);
    if (outcome !== 'merged' && time >= this.#windowStart) history.setbacks.push({ outcome, time });
    if (outcome === 'merged' && time > history.lastMerge) history.lastMerge = time;
  }

  cooldowns(): Cooldown[] {
    return [...this.#histories]
      .reverse()
      .flatMap(([repo, history]) => (this.#hasRecentMerge(history) ? [] : (cooldownOf(repo, history, this.now) ?? [])));
  }

  #hasRecentMerge({ lastMerge }: History): boolean {
    return lastMerge >= this.#windowStart;
  }
}

function cooldownOf(repo: Repo, { lastMerge, setbacks }: History, now: Date): Cooldown | undefined {
  const until = Math.max(
    setbacks.length >= SETBACKS_TO_COOL ? latestTime(setbacks) + AFTER_SETBACKS : Number.NEGATIVE_INFINITY,
    latestTime(setbacks.filter(({ outcome }) => outcome === 'suspicious_halt')) + AFTER_HALT,
  );
  if (until <= now.getTime()) return undefined;
  return {
    repo,
    negative_outcomes_180d: setbacks.length,
    last_merged_at: Number.isFinite(lastMerge) ? new Date(lastMerge).toISOString() : null,
    cooldown_until: new Date(until).toISOString(),
    triggering_outcomes: setbacks.map(({ outcome }) => outcome).reverse(),
  };
}

/** Work that was given up before anything was published cost the maintainers nothing. */
function isSetback({ outcome, pr_url }: LatestOutcome): boolean {
  return (
    outcome === 'suspicious_halt' || (Boolean(pr_url) && (outcome === 'closed_no_merge' || outcome === 'abandoned'))
  );
}

function latestTime(setbacks: History['setbacks']): number {
  return setbacks.reduce((latest, { time }) => Math.max(latest, time), Number.NEGATIVE_INFINITY);
}

export function isBehindLog(stored: RepoCooldown | undefined, now: Date): boolean {
  const stamp = logStamp();
  if (stamp === undefined) return false;
  if (!stored) return true;
  if (!stored.derived_from) return statSync(statePath(LOG)).mtimeMs >= statSync(statePath(FILE)).mtimeMs;
  return stored.derived_from !== stamp || Math.abs(elapsed(stored.generated_at, now)) > FRESH_FOR;
}

/** Times alone would miss a row appended within the same tick of the file system's clock. */
function logStamp(): string | undefined {
  const log = statSync(statePath(LOG), { throwIfNoEntry: false });
  return log && `${log.size} bytes at ${log.mtimeMs}`;
}
