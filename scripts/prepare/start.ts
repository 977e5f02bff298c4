// Before a run exists: may there be one, and is there one already?

import type { Run } from '../../schemas/types/run.ts';
import { project, suggestedIssue, thread } from '../contribution/facts.ts';
import { requireDeliverable } from '../delivery/parties.ts';
import { findRepos, MAX_COUNT } from '../finder/repos/find.ts';
import { fetchRepo, type RepoFacts } from '../github/repo.ts';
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

export const NO_WORK = new Failure(
  'refused',
  'No repo that fits your preferences has an issue worth taking now.',
  'See why with `superhuman find`.',
);

/** A bare `start` chose the repo. */
export const isFindersChoice = fact<true>('is_finders_choice');

export interface Wish extends Target {
  /** An issue to look at first, where none is named. */
  suggested?: number;
  /** Another repo will do as well, if this one turns out to ban AI. */
  movesOn?: boolean;
}

/** Each has a pull request open or a place kept for one. A run that is only left to learn has neither. */
export function contributions(): Run[] {
  return unfinishedRuns().filter(
    ({ loop, ending, pull_request }) => loop === DEFAULT_LOOP && !(ending && pull_request),
  );
}

export function freeSlots(): number {
  return Math.max(0, readConfig().maxOpenPullRequests - contributions().length);
}

/** The finder's repos that have an issue to take and no unfinished run, best first. */
export async function findWishes({ github, now, progress }: Runtime): Promise<Wish[]> {
  progress('Looking for a repo where a pull request is likely to be welcome.');
  const { repos } = await findRepos(await github(), { count: MAX_COUNT, now: now() });
  const busy = new Set([...contributions(), ...withUnreadEnding()].map(({ repo }) => repo));
  return repos.flatMap(({ repo, best_issue }) =>
    best_issue && !busy.has(repo) ? { repo: parseRepo(repo), suggested: best_issue.number } : [],
  );
}

/** Gives the repo's unfinished run, or else stores a new one that holds the repo and a slot. It walks neither. */
export async function reserveRun(wish: Wish, runtime: Runtime): Promise<{ run: Run; isNew: boolean }> {
  const known = unfinishedRunFor(wish);
  if (known) return { run: known, isNew: false };
  requireRoom(wish.repo, runtime.now());
  const { issue, ...facts } = await fetchRepo(await runtime.github(), wish.repo, wish.number);
  await requireDeliverable(await runtime.github(), facts, runtime.now());
  const graph = loadGraph(DEFAULT_LOOP, runtime.registry);
  return withLock('start', () => {
    // The repo may have been renamed, and another process may have been quicker.
    const meanwhile = unfinishedRunFor({ ...wish, repo: facts.repo });
    if (meanwhile) return { run: meanwhile, isNew: false };
    requireRoom(facts.repo, runtime.now());
    requireWelcome(facts);
    const run = createRun(graph, facts.repo, runtime.now(), (run) => {
      project.set({ run }, facts);
      if (wish.movesOn) isFindersChoice.set({ run }, true);
      if (wish.suggested) suggestedIssue.set({ run }, wish.suggested);
      if (!issue) return;
      thread.set({ run }, issue);
      run.issue = { number: issue.number, title: issue.title, url: issue.url };
    });
    return { run, isNew: true };
  });
}

function unfinishedRunFor({ repo, number }: Target): Run | undefined {
  const run = contributions().find((candidate) => candidate.repo === repo);
  if (!run || number === undefined || [run.issue?.number, run.pull_request?.number].includes(number)) return run;
  if (run.pull_request) throw oneAtATime(repo, run.pull_request.url);
  throw new Failure(
    'held',
    `Run ${run.id} is already at work on ${targetOf(run)}.`,
    `Go on with \`superhuman next --run ${run.id}\`, or end it with \`superhuman abort --run ${run.id}\`.`,
  );
}

function requireRoom(repo: Repo, now: Date): void {
  requireEligible(repo, now);
  if (freeSlots() === 0) throw capReached();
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

export function capReached(): Failure {
  return new Failure(
    'refused',
    `You have reached your cap of ${readConfig().maxOpenPullRequests} pull requests open or under way.`,
    'See them through with `superhuman inbox`, or raise maxOpenPullRequests in config.json.',
  );
}

function requireWelcome({ repo, closedBecause, ownOpenPullRequests: [open] }: Omit<RepoFacts, 'issue'>): void {
  if (open) throw oneAtATime(repo, open.url);
  if (closedBecause.length === 0) return;
  const reason = `${repo} takes no pull request from you: ${closedBecause.join(', and ')}.`;
  throw new Failure('refused', reason, 'Choose another repo.');
}

function oneAtATime(repo: Repo, url: string): Failure {
  return new Failure(
    'refused',
    `You already have a pull request open in ${repo}: ${url}.`,
    'See that one through first.',
  );
}
