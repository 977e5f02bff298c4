import type { Commit } from '../../git/history.ts';
import { Failure } from '../../lib/errors.ts';
import type { PullRequest } from '../pull-request.ts';

/** What stopped a delivery, where the caller has a next move. */
export type Obstacle =
  /** Deliver again later. */
  | { is: 'fork-not-ready' }
  /** Ask the person whether to open it ready for review, which is another action. */
  | { is: 'drafts-unsupported' }
  /** The repo takes no pull request from the person now, as when it caps those that are open. */
  | { is: 'pull-request-refused' }
  /** GitHub does not let this token mark it ready. The person can, on its page. */
  | { is: 'ready-refused' }
  /** The fork has a branch such as `fix`, beside which git cannot keep a `fix/1`. */
  | { is: 'branch-name-taken' }
  /** The person has GitHub refuse commits that show their email address. */
  | { is: 'private-email' }
  | { is: 'pull-request-ended'; number: number; url: string; state: 'merged' | 'closed' }
  /** Someone added commits to the branch, or took some off. `tip` has been fetched, so it can be taken in. */
  | { is: 'diverged'; tip: string; commits: Commit[] };

/** A caller with no answer to the obstacle can throw this as it is. */
export class Stopped extends Failure {
  constructor(
    readonly obstacle: Obstacle,
    reason: string,
    fix: string,
  ) {
    super('refused', reason, fix);
  }
}

export function requireOpen({ number, url, state }: PullRequest): void {
  if (state === 'open') return;
  throw new Stopped(
    { is: 'pull-request-ended', number, url, state },
    `${url} is ${state}, so nothing more is sent to it and it is not opened again.`,
    'Run `superhuman sync` to record how it ended.',
  );
}
