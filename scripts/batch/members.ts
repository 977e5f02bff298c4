import type { BatchMember } from '../../schemas/types/batches.ts';
import type { Run } from '../../schemas/types/run.ts';
import { Failure } from '../lib/errors.ts';
import { readRun } from '../state/runs.ts';

/**
 * - `working`: its run needs the model.
 * - `asking`: its run waits for the person's approval.
 * - `waiting`: its run waits for anything else, such as a review.
 * - `failed`: it could not start, or an error stopped its run.
 */
export type MemberStatus = 'queued' | 'working' | 'asking' | 'waiting' | 'failed' | 'ended';

export interface MemberState {
  member: BatchMember;
  status: MemberStatus;
  run?: Run;
  /** Why it failed. It can hold outside text. */
  failure?: string;
}

export function stateOf(member: BatchMember): MemberState {
  const { run_id, failure } = member;
  if (run_id === undefined) return { member, status: failure ? 'failed' : 'queued', failure };
  try {
    const run = readRun(run_id);
    const status = statusOf(run);
    return { member, status, run, failure: status === 'failed' ? run.waiting?.reason : undefined };
  } catch (error) {
    // A damaged record costs only its own contribution.
    if (!(error instanceof Failure)) throw error;
    return { member, status: 'failed', failure: error.message };
  }
}

/** What went wrong in one contribution may go wrong in the next, so a loop leaves it to the person. */
export function stopsALoop({ status, run }: MemberState): boolean {
  return status === 'failed' || run?.ending?.outcome === 'suspicious_halt' || run?.ending?.outcome === 'crash';
}

function statusOf({ status, failure, question }: Run): MemberStatus {
  if (status !== 'parked') return status === 'active' ? 'working' : 'ended';
  if (failure) return 'failed';
  return question ? 'asking' : 'waiting';
}
