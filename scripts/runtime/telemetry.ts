import type { Run } from '../../schemas/types/run.ts';
import type { RunTelemetry } from '../../schemas/types/run_telemetry.ts';
import { elapsed, HOUR, SECOND } from '../lib/time.ts';
import { ORCHESTRATOR } from '../state/roles.ts';
import { repoOf } from '../state/runs.ts';
import { appendState } from '../state/state.ts';

/** Adds the time at the node that is being left to the phase under way. */
export function bookTime(run: Run, now: Date): void {
  if (!run.phase) return;
  const seconds = Math.max(0, elapsed(run.node_started_at, now)) / SECOND;
  run.phase.seconds[run.node] = rounded((run.phase.seconds[run.node] ?? 0) + seconds);
}

/** The same where work is broken off. A run that has been silent for over an hour was left, and not worked on. */
export function bookInterruptedTime(run: Run, now: Date): void {
  if (run.status !== 'active') return;
  bookTime(run, elapsed(run.updated_at, now) > HOUR ? new Date(run.updated_at) : now);
}

/** Writes a row for the time booked so far. The phase is `dispatched` only if a subagent really answered in it. */
export function closePhase(run: Run, outcome: string, now: Date): void {
  const { phase } = run;
  if (!phase || Object.keys(phase.seconds).length === 0) return;
  const subagent = phase.subagent_id ?? run.driver_id;
  const row: RunTelemetry = {
    ts: now.toISOString(),
    run_id: run.id,
    iteration: run.iteration,
    phase: phase.name as RunTelemetry['phase'],
    duration_s: rounded(Object.values(phase.seconds).reduce((sum, seconds) => sum + seconds)),
    outcome,
    mode: subagent ? 'dispatched' : 'inline',
    ...(subagent && { subagent_id: subagent }),
    extra: { nodes: phase.seconds },
  };
  appendState('run_telemetry.jsonl', row, { repo: repoOf(run), run: run.id, role: ORCHESTRATOR, now });
  run.phase = { name: phase.name, seconds: {} };
}

function rounded(seconds: number): number {
  return Math.round(seconds * 1000) / 1000;
}
