// Before a run exists: may there be one, and is there one already?

import type { Run } from '../../schemas/types/run.ts';
import { adopted, project, suggestedIssue, thread } from '../contribution/facts.ts';
import { type OwnStart, ownStart } from '../contribution/own.ts';
import { requireDeliverable } from '../delivery/parties.ts';
import { progressBar } from '../finder/render.ts';
import { DEFAULT_COUNT, findRepos, MAX_COUNT } from '../finder/repos/find.ts';
import { listOpenPullRequests } from '../github/own-pull-requests.ts';
import type { RepoFacts } from '../github/repo.ts';
import { digestOf } from '../lib/digest.ts';
import { Failure } from '../lib/errors.ts';
import { parseRepo, type Repo, type Target } from '../lib/repo.ts';
import { fact } from '../runtime/fact.ts';
import { DEFAULT_LOOP, loadGraph } from '../runtime/graph.ts';
import { createRun } from '../runtime/leased-walk.ts';
import type { Runtime } from '../runtime/walk.ts';
import { readConfig } from '../state/config.ts';
import { requireEligible } from '../state/eligibility.ts';
import { withLock } from '../state/lock.ts';
import { targetOf, unfinishedRuns } from '../state/runs.ts';
import { fetchTarget } from './adoption.ts';
import { capReached, contributions, freeSlots, isAdopted, repoLimitReached } from './limits.ts';

export const NO_WORK = new Failure(
  'refused',
  'No repo that fits your preferences has an issue worth taking now.',
  'See why with `superhuman find`.',
);

const ALREADY_OPEN = new Failure('bad-input', '--from is for work that has no pull request yet.', 'Leave it out.');

/** A bare `start` chose the repo. */
export const isFindersChoice = fact<true>('is_finders_choice');

export interface Wish extends Target {
  /** An issue to look at first, where none is named. */
  suggested?: number;
  /** Another repo will do as well, if this one turns out to ban AI. */
  movesOn?: boolean;
  /** The person's own work or report. */
  brings?: OwnStart;
}

/** The finder's repos with an issue to take, no unfinished run and no open pull request of the person's, best first. */
export async function findWishes({ github, now, progress }: Runtime): Promise<Wish[]> {
  progress('Looking for a repo where a pull request is likely to be welcome.');
  const busy = new Set([...contributions(), ...withUnreadEnding()].map(({ repo }) => repo));
  const { repos } = await findRepos(await github(), {
    count: MAX_COUNT,
    enough: busy.size + DEFAULT_COUNT,
    now: now(),
    onProgress: (state) => state.wait && progress(progressBar(state)),
  });
  for (const { repo } of await listOpenPullRequests(await github())) busy.add(repo);
  return repos.flatMap(({ repo, best_issue }) =>
    best_issue && !busy.has(repo) ? { repo: parseRepo(repo), suggested: best_issue.number } : [],
  );
}

/** Gives the repo's unfinished run, or else stores a new one that holds the repo and a slot. It walks neither. */
export async function reserveRun(wish: Wish, runtime: Runtime): Promise<{ run: Run; isNew: boolean }> {
  const known = unfinishedRunFor(wish);
  if (known) return { run: known, isNew: false };
  requireFree(wish.repo, runtime.now());
  // A number may be that of a pull request to adopt, which takes no place under the cap.
  if (wish.number === undefined && freeSlots() === 0) throw capReached();
  const { issue, own, ...facts } = await fetchTarget(await runtime.github(), wish);
  await requireDeliverable(await runtime.github(), facts, runtime.now());
  const graph = loadGraph(DEFAULT_LOOP, runtime.registry);
  return withLock('start', () => {
    // The repo may have been renamed, and another process may have been quicker.
    const meanwhile = unfinishedRunFor({ ...wish, repo: facts.repo });
    if (meanwhile) return { run: meanwhile, isNew: false };
    requireFree(facts.repo, runtime.now());
    if (own && wish.brings) throw ALREADY_OPEN;
    if (!own) requireRoom(facts);
    const run = createRun(graph, facts.repo, runtime.now(), (run) => {
      project.set({ run }, facts);
      if (wish.movesOn) isFindersChoice.set({ run }, true);
      if (wish.suggested) suggestedIssue.set({ run }, wish.suggested);
      if (wish.brings) ownStart.set({ run }, wish.brings);
      if (own) adopted.set({ run }, own);
      if (issue) thread.set({ run }, issue);
      const subject = issue ?? own;
      if (subject) run.issue = { number: subject.number, title: subject.title, url: subject.url };
    });
    return { run, isNew: true };
  });
}

/** A repo alone means the run that is at work there, or else one whose pull request leaves no room for another. */
function unfinishedRunFor({ repo, number, brings }: Wish): Run | undefined {
  const runs = contributions().filter((run) => run.repo === repo);
  const bringsSame = (run: Run): boolean => digestOf(ownStart.find({ run }) ?? {}) === digestOf(brings);
  // The same clone may hold other work by now, so a run that has its pull request is not the one meant.
  if (brings)
    return runs.find(
      (run) => bringsSame(run) && !run.pull_request && (number ?? run.issue?.number) === run.issue?.number,
    );
  if (number !== undefined) return runs.find((run) => [run.issue?.number, run.pull_request?.number].includes(number));
  const opened = runs.filter((run) => !isAdopted(run));
  return unpublishedIn(repo) ?? (opened.length >= readConfig().maxOpenPerRepo ? opened[0] : undefined);
}

function unpublishedIn(repo: Repo): Run | undefined {
  return contributions().find((run) => run.repo === repo && !run.pull_request);
}

/** What must hold for any new run in the repo. */
function requireFree(repo: Repo, now: Date): void {
  const underWay = unpublishedIn(repo);
  if (underWay?.status === 'active') throw alreadyAtWork(underWay);
  requireEligible(repo, now);
  const unread = withUnreadEnding().find((run) => run.repo === repo);
  if (!unread) return;
  throw new Failure(
    'held',
    `The last comments on ${unread.pull_request?.url} have not been read, and may ask for no more contributions.`,
    `Have them read with \`superhuman next --run ${unread.id}\`, then start again.`,
  );
}

function withUnreadEnding(): Run[] {
  return unfinishedRuns().filter(({ node }) => node === 'last-comments');
}

/** What must hold for one that is to open a pull request. */
function requireRoom(facts: Omit<RepoFacts, 'issue'>): void {
  const { repo, closedBecause } = facts;
  const underWay = unpublishedIn(repo);
  const refusal = underWay ? alreadyAtWork(underWay) : repoLimitReached(facts);
  if (refusal) throw refusal;
  if (freeSlots() === 0) throw capReached();
  if (closedBecause.length === 0) return;
  const reason = `${repo} takes no pull request from you: ${closedBecause.join(', and ')}.`;
  throw new Failure('refused', reason, 'Choose another repo.');
}

function alreadyAtWork(run: Run): Failure {
  return new Failure(
    'held',
    `Run ${run.id} is already at work on ${targetOf(run)}.`,
    `Go on with \`superhuman next --run ${run.id}\`, or end it with \`superhuman abort --run ${run.id}\`.`,
  );
}
