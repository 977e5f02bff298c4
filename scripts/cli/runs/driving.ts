// What the run verbs share: walk the run, then print where it stands.
import type { Ending, Run } from '../../../schemas/types/run.ts';
import { whyOutOfTime } from '../../batch/budget.ts';
import { followDelivery } from '../../invite/follow-up.ts';
import { EXIT_CODES } from '../../lib/errors.ts';
import { ours, paragraphs, prose } from '../../lib/prose.ts';
import { drive } from '../../runtime/driver.ts';
import { holding, type Move } from '../../runtime/moves.ts';
import { type Position, positionOf } from '../../runtime/position.ts';
import { stepOf } from '../../runtime/walk.ts';
import { readRun } from '../../state/runs.ts';
import { report } from '../io.ts';
import { successorOf } from './next-repo.ts';
import type { RunOptions } from './options.ts';
import { runtime } from './runtime.ts';

const REFUSALS: Ending['outcome'][] = ['policy_refused', 'suspicious_halt', 'impact_audit_blocked'];

export interface Driving {
  move?: Move;
  /** The caller may have lost its place, so it gets everything again. */
  isNew: boolean;
}

export async function driveAndReport(id: string, options: RunOptions, driving: Driving): Promise<void> {
  reportPosition(options, await driveRun(id, options, driving));
}

/** Past a batch's budget, the answer in hand still counts, and the run parks before the model's next step. */
export async function driveRun(id: string, options: RunOptions, driving: Driving): Promise<Position> {
  const wasOver = readRun(id).status === 'ended';
  const position = await walkOn(id, options, driving);
  if (!wasOver) await followDelivery(id, runtime);
  const successor = !wasOver && position.ending?.outcome === 'policy_refused' && (await successorOf(readRun(id)));
  if (successor) {
    const next = await driveRun(successor.id, options, { move: successor.move, isNew: true });
    const news = prose`${ours(position.ending?.reason ?? '')}\nSo a new run goes on with the next repo.`;
    return { ...next, brief: paragraphs(news, next.brief) };
  }
  const reason = position.status === 'answer' ? whyOutOfTime(id, runtime.now()) : undefined;
  return reason ? walkOn(id, options, { move: holding(reason), isNew: false }) : position;
}

function walkOn(id: string, options: RunOptions, { move, isNew }: Driving): Promise<Position> {
  const since = runtime.now();
  return drive(id, runtime, {
    move,
    async conclude(walk, isBusy) {
      if (isNew) noteDriver(walk.run, options);
      const position = await positionOf(stepOf(walk), { isNew }, { isBusy, since });
      if (!isBusy) walk.save();
      return position;
    },
  });
}

export function reportPosition(options: RunOptions, position: Position): void {
  report(options, position, ({ brief }) => String(brief));
  if (position.ending && REFUSALS.includes(position.ending.outcome)) process.exitCode = EXIT_CODES.refused;
}

function noteDriver(run: Run, { subagent }: RunOptions): void {
  run.driver_id = subagent;
  run.claude_pid = Number(process.env.CLAUDE_PID) || undefined;
  run.claude_session = process.env.CLAUDE_CODE_SESSION_ID;
}
