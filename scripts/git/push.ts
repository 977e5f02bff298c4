import { Failure } from '../lib/errors.ts';
import { asClause } from '../lib/text.ts';
import { requireBranchName } from './branch.ts';
import { fetchBranch } from './clone.ts';
import { type GitResult, isAncestor, tryGit } from './git.ts';
import { type Commit, readCommits } from './history.ts';
import { accessTo, type Remote, remoteBranches, remoteFailure } from './remote.ts';

const BRANCH_MOVED = /stale info|cannot lock ref|failed to update ref/;
const PRIVATE_EMAIL = /GH007|private email/;

export interface Push {
  commit: string;
  branch: string;
  /** Where the branch stands on the remote, if it is there. */
  tip?: string;
  /** Where it stood when the commit was made for it. */
  from?: string;
}

export class PrivateEmail extends Failure {}

/** Somebody pushed between our look at the branch and our push. */
export class BranchMoved extends Failure {}

/** `diverged` holds commits that the push would destroy. They have been fetched, so `tip` can be merged. */
export type PushState = { is: 'pushed' } | { is: 'pushable' } | { is: 'diverged'; tip: string; commits: Commit[] };

/** `mayReplace` is for a tip that we ourselves pushed, or whose replacement the person has seen. */
export async function pushStateOf(
  checkout: string,
  remote: Remote,
  push: Push,
  mayReplace = false,
): Promise<PushState> {
  const { commit, branch, tip, from } = push;
  if (tip === commit) return { is: 'pushed' };
  if (tip === undefined || (mayReplace && tip === from)) return { is: 'pushable' };
  if (!mayReplace) await fetchBranch(checkout, remote, branch);
  const commits = await readCommits(checkout, [`${commit}..${tip}`]);
  // Even a push without force would bring back the commits that somebody has taken off.
  const isRewound = from !== undefined && from !== tip && !(await isAncestor(checkout, from, tip));
  if (commits.length === 0 && !isRewound) return { is: 'pushable' };
  if (mayReplace && (await areOurs(checkout, commits, commit))) return { is: 'pushable' };
  return (await isAncestor(checkout, commit, tip)) ? { is: 'pushed' } : { is: 'diverged', tip, commits };
}

/** Moves the branch, provided that it still stands at `tip`. Only the outbox may call this, after `pushStateOf`. */
export async function pushCommit(checkout: string, remote: Remote, { commit, branch, tip = '' }: Push): Promise<void> {
  await requireBranchName(checkout, branch);
  const ref = `refs/heads/${branch}`;
  const nothingElse = ['--no-follow-tags', '--recurse-submodules=no', '--no-signed'];
  const args = [
    'push',
    '--porcelain',
    '--no-verify',
    ...nothingElse,
    `--force-with-lease=${ref}:${tip}`,
    remote.url,
    `${commit}:${ref}`,
  ];
  const result = await tryGit(checkout, args, accessTo(remote));
  if (result.ok) return;
  // When a response is lost, git sends the push again, and the server declines it because the first one arrived.
  if (
    BRANCH_MOVED.test(result.stdout + result.stderr) &&
    (await remoteBranches(checkout, remote)).get(branch) === commit
  )
    return;
  throw rejection(result) ?? remoteFailure(remote, args, result);
}

/** A maintainer's commit that we merged and then pushed is under our lease too, and still not ours to drop. */
async function areOurs(checkout: string, dropped: Commit[], replacement: string): Promise<boolean> {
  const [ours] = await readCommits(checkout, ['--max-count=1', replacement]);
  return dropped.every(({ committerEmail }) => committerEmail === ours?.committerEmail);
}

const REMEDIES: [cause: RegExp, fix: string][] = [
  [/workflows?.? (?:scope|permission)/, 'Run `gh auth refresh -s workflow` and try again.'],
  [PRIVATE_EMAIL, 'Set `git config --global user.email` to your GitHub noreply address and commit again.'],
  [BRANCH_MOVED, 'The branch moved just now, so try again to take in its new commits.'],
  [/Permission to .* denied|permission denied/, 'Check with `gh auth status` that your token may write to it.'],
];

function rejection({ stdout, stderr }: GitResult): Failure | undefined {
  const rejection = /^!\t.*\t(\[(?:remote )?rejected\].*)$/m.exec(stdout)?.[1];
  const messages = [...stderr.matchAll(/^remote: (.*)$/gm)].map(([, note]) => note);
  const said = [rejection, ...messages].join(' ');
  const fix = REMEDIES.find(([cause]) => cause.test(said))?.[1];
  if (!rejection && !fix) return undefined;
  const Rejection = PRIVATE_EMAIL.test(said) ? PrivateEmail : BRANCH_MOVED.test(said) ? BranchMoved : Failure;
  return new Rejection('refused', `The push was rejected: ${asClause(said)}.`, fix ?? 'Fix that and try again.');
}
