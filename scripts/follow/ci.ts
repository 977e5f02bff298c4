// Whose fault a red check is.
import { failingTests, newComplaints } from '../checks/test-log.ts';
import type { Check } from '../github/checks.ts';
import type { GitHub } from '../github/client.ts';
import { fetchFailedOnBranch, fetchLog } from '../github/failed-checks.ts';
import type { Repo } from '../lib/repo.ts';
import { knownFlake } from '../state/flakes.ts';

/** The jobs of a matrix fail alike, so further logs would say the same. */
const MAX_LOGS = 12;
const CANCELLED = /^##\[error\]The operation was canceled\.$/m;

/** `private`: its log cannot be read from here. `unread`: no run follows the pull request. */
export type Cause = 'ours' | 'base' | 'flake' | 'cancelled' | 'private' | 'unread';

export interface FailedCheck extends Check {
  cause: Cause;
  log?: string;
}

export async function triageChecks(
  github: GitHub,
  { repo, baseBranch }: { repo: Repo; baseBranch: string },
  failed: readonly Check[],
): Promise<FailedCheck[]> {
  const onBase = await fetchFailedOnBranch(github, repo, baseBranch);
  const triaged: FailedCheck[] = [];
  for (const check of failed) {
    const mayRead = triaged.filter(({ cause }) => cause === 'ours').length < MAX_LOGS;
    const log = mayRead ? withoutCleanUp(await fetchLog(github, repo, check)) : undefined;
    const twin = onBase.find(({ name }) => name === check.name);
    const baseLog = twin && log !== undefined ? withoutCleanUp(await fetchLog(github, repo, twin)) : undefined;
    const isBases = twin !== undefined && (log === undefined || baseLog === undefined || !isWorse(log, baseLog));
    triaged.push({ ...check, log, cause: isBases ? 'base' : causeIn(repo, log) });
  }
  return triaged;
}

function causeIn(repo: Repo, log: string | undefined): Cause {
  if (log === undefined) return 'private';
  if (knownFlake(repo, log) && failingTests(log).length <= 1) return 'flake';
  return CANCELLED.test(log) && failingTests(log).length === 0 ? 'cancelled' : 'ours';
}

/** A job that is red on the base can still hide a failure of ours. */
function isWorse(log: string, baseLog: string): boolean {
  const [failing, known] = [failingTests(log), failingTests(baseLog)];
  return failing.length > 0 ? failing.some((name) => !known.includes(name)) : newComplaints(baseLog, log).length > 0;
}

/** A job goes on to tidy up after its error, which would push the error out of an excerpt. */
function withoutCleanUp(log: string | undefined): string | undefined {
  if (!log?.includes('##[error]')) return log;
  const end = log.indexOf('\n', log.lastIndexOf('##[error]'));
  return end < 0 ? log : log.slice(0, end);
}
