import type { Batch, BatchMember } from '../../schemas/types/batches.ts';
import type { LessonRegression } from '../../schemas/types/lesson_regression.ts';
import type { Run } from '../../schemas/types/run.ts';
import { isEnforced } from '../lessons/enforced.ts';
import { type Repo, tryParseRepo } from '../lib/repo.ts';
import { type Outcomes, type PhaseTime, summarizeOutcomes, timeByPhase } from './history.ts';
import type { Damage, Sources } from './sources.ts';
import type { Calibration } from './tally.ts';
import { placeOf } from './words.ts';
import { type Need, type OpenPullRequest, type Work, workUnderWay } from './work.ts';

/** What `--json` prints, and all that the two views know. */
export interface Dashboard {
  generated_at: string;
  repo: Repo | null;
  synced_at: string | null;
  needs: Need[];
  runs: Work[];
  pull_requests: OpenPullRequest[];
  time: PhaseTime[];
  outcomes: Outcomes;
  calibration: Calibration;
  cards: Cards;
  blocks: { repo: string; reason: string; until: string | null }[];
  cooldowns: { repo: string; after: string[]; until: string | null }[];
  batches: BatchSummary[];
  damaged: Damage[];
}

export interface Cards {
  total: number;
  enforced: number;
  /** Active, but not yet sure enough to cap a score. */
  advisory: number;
  dropped: number;
  regressions: number;
  latest_regressions: (Pick<LessonRegression, 'repo' | 'kind' | 'ts'> & { rule: string })[];
}

export interface BatchSummary extends Omit<Batch, 'members'> {
  kind: 'loop' | 'fleet';
  /** `state` is an outcome, a run's status and node, `queued`, or why no run started. */
  members: (BatchMember & { state: string })[];
}

const LATEST_REGRESSIONS = 3;

export function buildDashboard(sources: Sources, now: Date, repo?: Repo): Dashboard {
  return {
    generated_at: now.toISOString(),
    repo: repo ?? null,
    synced_at: sources.following.synced_at ?? null,
    ...workUnderWay(sources, now),
    time: timeByPhase(sources.telemetry),
    outcomes: summarizeOutcomes(sources),
    calibration: sources.outcomes.calibration(),
    cards: summarizeCards(sources),
    blocks: sources.blocks.map(({ repo, reason, expires_at }) => {
      return { repo, reason: reason ?? '', until: expires_at?.trim() || null };
    }),
    cooldowns: sources.cooldowns.map(({ repo, triggering_outcomes, cooldown_until }) => {
      return { repo, after: [...new Set(triggering_outcomes)], until: cooldown_until };
    }),
    batches: (['loop', 'fleet'] as const).flatMap((kind) => summarizeBatch(kind, sources, repo)),
    damaged: sources.damaged,
  };
}

/** Nothing has been tried yet, so the person needs to know how to begin. */
export function hasNotBegun({ runs, pull_requests, outcomes, time, batches, damaged }: Dashboard): boolean {
  return outcomes.total + runs.length + pull_requests.length + time.length + batches.length + damaged.length === 0;
}

function summarizeCards({ cards, regressions }: Sources): Cards {
  const active = cards.filter(({ status }) => status === 'active');
  const enforced = active.filter(isEnforced).length;
  return {
    total: cards.length,
    enforced,
    advisory: active.length - enforced,
    dropped: cards.length - active.length,
    regressions: regressions.length,
    latest_regressions: regressions
      .slice(-LATEST_REGRESSIONS)
      .reverse()
      .map(({ repo, kind, ts, rule_id }) => ({
        repo,
        kind,
        ts,
        rule: cards.find(({ id }) => id === rule_id)?.rule ?? rule_id,
      })),
  };
}

function summarizeBatch(kind: BatchSummary['kind'], { batches, runs }: Sources, repo?: Repo): BatchSummary[] {
  const batch = batches[kind];
  const members = (batch?.members ?? [])
    .filter((member) => !repo || tryParseRepo(member.repo) === repo)
    .map((member) => ({ ...member, state: stateOf(member, runs) }));
  return batch && (!repo || members.length > 0) ? [{ kind, ...batch, members }] : [];
}

function stateOf({ run_id, failure }: BatchMember, runs: Run[]): string {
  if (!run_id) return failure ?? 'queued';
  const run = runs.find(({ id }) => id === run_id);
  if (!run) return failure ?? 'no record of its run';
  return run.status === 'ended' ? (run.ending?.outcome ?? 'ended') : placeOf(run.status, run.node);
}
