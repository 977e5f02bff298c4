import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Run } from '../../schemas/types/run.ts';
import { namesIn } from '../state/disk.ts';
import { upgradeRun } from '../state/migrations.ts';
import { runDir, stateRoot } from '../state/paths.ts';

/** Ended runs pile up, and this line of their record saves parsing the rest. */
const ENDED = '\n  "status": "ended"';

/** A run's record as it was validated when written. One that is missing or damaged earns no permission. */
export function storedRun(id: string): Run | undefined {
  return parsed(recordOf(() => runDir(id)));
}

export function storedUnfinishedRuns(): Run[] {
  const runs = join(stateRoot(), 'runs');
  return namesIn(runs)
    .flatMap((id) => {
      // Tidying each path with `join` takes longer than reading its file.
      const record = recordOf(() => `${runs}/${id}`);
      return record?.includes(ENDED) ? [] : (parsed(record) ?? []);
    })
    .filter(({ status }) => status !== 'ended');
}

/** This session was the last to drive it. `/clear` keeps only the process, and `--resume` only the session's id. */
export function isDrivenHere(run: Run | undefined): boolean {
  const { CLAUDE_PID, CLAUDE_CODE_SESSION_ID: session } = process.env;
  return run?.claude_pid === Number(CLAUDE_PID) || (session !== undefined && run?.claude_session === session);
}

function recordOf(folder: () => string): Buffer | undefined {
  try {
    return readFileSync(`${folder()}/run.json`);
  } catch {
    return undefined;
  }
}

function parsed(record: Buffer | undefined): Run | undefined {
  try {
    const run = upgradeRun(JSON.parse(String(record))) as Run;
    return typeof run.repo === 'string' ? run : undefined;
  } catch {
    return undefined;
  }
}
