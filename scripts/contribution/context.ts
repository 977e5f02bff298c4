// What the subject folders need to be told of a run.

import type { Workspace } from '../exec/workspace.ts';
import { type Change, describeChange } from '../git/change.ts';
import { type Identity, identityOf, noreplyAddress } from '../git/identity.ts';
import { currentHost } from '../github/host.ts';
import type { OptionalProse, Prose } from '../lib/prose.ts';
import { ours, prose } from '../lib/prose.ts';
import type { Repo } from '../lib/repo.ts';
import type { Step } from '../runtime/hook.ts';
import { checkoutDir } from '../state/paths.ts';
import type { Role } from '../state/roles.ts';
import type { Writer } from '../state/state.ts';
import { hidesEmail } from './commits.ts';
import { project, provisions, work } from './facts.ts';
import { ownStart } from './own.ts';

export function checkoutOf({ run }: Pick<Step, 'run'>): string {
  return checkoutDir(run.id);
}

export function writerOf({ run, repo, now }: Step, role: Role): Writer & { repo: Repo; run: string; now: Date } {
  return { repo, run: run.id, role, now: now() };
}

export async function workspaceOf(step: Pick<Step, 'repo' | 'run' | 'progress' | 'github'>): Promise<Workspace> {
  const { repo, run, progress } = step;
  const origin = (await step.github()).remote(repo);
  const given = { provisions: provisions.find(step), personsClone: ownStart.find(step)?.from };
  return { repo, run: run.id, checkout: checkoutOf(step), origin, ...given, progress };
}

/** What is committed on top of the base. */
export function changeOf(step: Step): Promise<Change> {
  return describeChange(checkoutOf(step), work.of(step).baseRef);
}

export function issueNumberOf({ run }: Step): number {
  if (run.issue) return run.issue.number;
  throw new Error(`${run.node} was reached without an issue`);
}

export function pullRequestOf({ run }: Step): { number: number; url: string } {
  if (run.pull_request) return run.pull_request;
  throw new Error(`${run.node} was reached without a pull request`);
}

export async function personOf(step: Step): Promise<Identity> {
  const { viewer } = project.of(step);
  const { serverUrl } = currentHost();
  const identity = await identityOf(checkoutOf(step), viewer, serverUrl);
  return hidesEmail.find(step) ? { ...identity, email: noreplyAddress(viewer, serverUrl) } : identity;
}

export function aboutCheckout(step: Step): Prose {
  return prose`The checkout of ${step.repo} is ${ours(checkoutOf(step))}`;
}

/** Such a path works by hand, and is hidden from the clone in which checks run. */
export function absolutePathFault(step: Step, texts: string[]): OptionalProse {
  return (
    texts.some((text) => text.includes(checkoutOf(step))) &&
    prose`Checks run in another clone, so leave out the checkout's path. Use a relative one, or $PWD in a command.`
  );
}
