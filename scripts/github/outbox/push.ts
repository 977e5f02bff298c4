import { BranchMoved, PrivateEmail, pushCommit, pushStateOf } from '../../git/push.ts';
import { remoteBranches } from '../../git/remote.ts';
import { Failure } from '../../lib/errors.ts';
import { parseRepo, type Repo, splitRepo } from '../../lib/repo.ts';
import { plural } from '../../lib/text.ts';
import { SECOND } from '../../lib/time.ts';
import type { GitHub } from '../client.ts';
import { fetchReplacedCommits } from '../timeline.ts';
import type { Push, Pushed } from './actions.ts';
import { type BranchFacts, fetchBranchFacts, openAmong, ownPullRequests } from './branch.ts';
import { wasPushedByUs } from './journal.ts';
import { Stopped } from './obstacle.ts';
import { type Finding, type Kinds, requireCheckout, type Sending } from './sender.ts';

const FORK_WAITS = [1, 2, 4, 8].map((seconds) => seconds * SECOND);

export const PUSH_KINDS = {
  push: {
    lookFor: lookForPush,
    deed: (push) => (replacesHistory(push) ? 'force-push' : 'push'),
    needsPerson: replacesHistory,
  },
} satisfies Partial<Kinds>;

function replacesHistory({ rewrite, from }: Push): boolean {
  return rewrite === true && from !== undefined;
}

async function lookForPush(sending: Sending, action: Push): Promise<Finding<Pushed>> {
  const { github } = sending;
  const facts = await fetchBranchFacts(github, action.repo, action.branch);
  const target = action.onto ? invitedRepo(facts, action, action.onto) : ownFork(facts, action);
  if (target && (await wasTakenOff(sending, action, facts))) {
    return { found: { repo: target, branch: action.branch, commit: action.commit } };
  }
  if (target) return lookAtBranch(sending, action, target);
  return {
    send: async () => {
      const finding = await lookAtBranch(sending, action, await createFork(github, action.repo));
      return 'found' in finding ? finding.found : finding.send();
    },
  };
}

/** To git, a push that arrived and that somebody has undone since looks like one that never did. */
async function wasTakenOff({ github, isInDoubt }: Sending, action: Push, facts: BranchFacts): Promise<boolean> {
  const { repo, commit, from, onto } = action;
  const open = ownPullRequests(facts, onto).find(({ state }) => state === 'open');
  if (!isInDoubt || from === undefined || !open || open.head === commit) return false;
  return (await fetchReplacedCommits(github, { repo, number: open.number })).includes(commit);
}

function ownFork(facts: BranchFacts, { repo, branch, inRepo }: Push): Repo | undefined {
  // The person may have opened a pull request from their fork's default branch.
  const isTheirs = !inRepo && facts.fork !== repo && ownPullRequests(facts).some(({ state }) => state === 'open');
  if (branch === facts.defaultBranch && !isTheirs) {
    throw new Failure('refused', `${branch} is the default branch, which is never pushed to.`, 'Use another branch.');
  }
  const home = inRepo ? facts.repo : undefined;
  openAmong(ownPullRequests(facts, home));
  return home ?? facts.fork;
}

function invitedRepo({ pullRequests }: BranchFacts, { repo, branch }: Push, onto: Repo): Repo {
  if (openAmong(pullRequests.filter(({ headRepo }) => headRepo === onto))) return onto;
  throw new Failure(
    'refused',
    `No pull request in ${repo} comes from ${branch} of ${onto}, so we were not invited onto it.`,
    'Push to your fork and open a pull request from there.',
  );
}

/** GitHub answers with the fork that exists, if there is one, and it may bear another name. */
async function createFork(github: GitHub, repo: Repo): Promise<Repo> {
  const fork = await github.write<{ full_name: string }>('POST /repos/{owner}/{name}/forks', splitRepo(repo));
  return parseRepo(fork.full_name);
}

async function lookAtBranch(sending: Sending, action: Push, target: Repo): Promise<Finding<Pushed>> {
  const { commit, branch, from } = action;
  const checkout = requireCheckout(sending);
  const remote = sending.github.remote(target);
  const branches = await branchesOnceReady(sending, target);
  requireRoomFor(branch, branches, target);
  const push = { commit, branch, from, tip: branches.get(branch) };
  const isReplaceable = from === undefined ? wasPushedByUs(sending.run, branch, push.tip) : push.tip === from;
  const state = await pushStateOf(checkout, remote, push, action.rewrite && !action.onto && isReplaceable);
  const pushed = { repo: target, branch, commit };
  if (state.is === 'diverged') {
    const change =
      state.commits.length > 0
        ? `holds ${plural(state.commits.length, 'commit')} that this push would drop`
        : 'has lost commits that this push would bring back';
    throw new Stopped(state, `The branch ${branch} of ${target} ${change}.`, `Take in ${state.tip} and push again.`);
  }
  // Git reports a push as done only when the server has confirmed the new tip.
  if (state.is === 'pushed') return { found: pushed };
  const nameObstacle = async (error: unknown): Promise<never> => {
    if (error instanceof PrivateEmail) throw new Stopped({ is: 'private-email' }, error.reason, error.fix);
    // Another look stops at what the branch has gained, which the flow then takes in.
    if (error instanceof BranchMoved) await lookAtBranch(sending, action, target);
    throw error;
  };
  return { send: () => pushCommit(checkout, remote, push).then(() => pushed, nameObstacle) };
}

/** Git keeps branches as files, so `fix` and `fix/1` cannot both be there. */
function requireRoomFor(branch: string, branches: Map<string, string>, target: Repo): void {
  const rival = [...branches.keys()].find((other) => branch.startsWith(`${other}/`) || other.startsWith(`${branch}/`));
  if (rival === undefined) return;
  const reason = `${target} has a branch ${rival}, which leaves no room for ${branch}.`;
  throw new Stopped({ is: 'branch-name-taken' }, reason, 'Rename one of them.');
}

/** A new fork has its name at once and its commits up to five minutes later. */
async function branchesOnceReady(sending: Sending, target: Repo): Promise<Map<string, string>> {
  const { github } = sending;
  for (const wait of [0, ...FORK_WAITS]) {
    await github.timer.sleep(wait);
    const branches = await remoteBranches(requireCheckout(sending), github.remote(target));
    if (branches.size > 0) return branches;
  }
  throw new Stopped({ is: 'fork-not-ready' }, `GitHub is still making the fork ${target}.`, 'Try again in a minute.');
}
