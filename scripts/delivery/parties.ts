// Who would speak, and to whom. Both are settled when a run begins, and either can change while it waits.

import { project } from '../contribution/facts.ts';
import { canPush } from '../github/access.ts';
import { isSameLogin } from '../github/actor.ts';
import type { GitHub } from '../github/client.ts';
import { fetchIdentity, namesLeadingTo, type RepoIdentity } from '../github/identity.ts';
import type { RepoFacts } from '../github/repo.ts';
import { requireFitToken } from '../github/token.ts';
import { Failure } from '../lib/errors.ts';
import type { Repo } from '../lib/repo.ts';
import type { Step } from '../runtime/hook.ts';
import { activeBlocks } from '../state/blocklist.ts';

/** A client keeps its token for life. */
const logins = new WeakMap<GitHub, string>();

/** Throws unless the account and the repo are those that the run began with, and the repo is not blocked. */
export async function requireParties(step: Step, { withOwnerFiles = false } = {}): Promise<RepoIdentity> {
  const github = await step.github();
  const { viewer, id } = project.of(step);
  const current = await fetchIdentity(github, step.repo, { withOwnerFiles });
  const abort = `\`superhuman abort --run ${step.run.id}\``;
  if (!isSameLogin(current.login, viewer.login)) {
    throw new Failure(
      'unauthenticated',
      `Nothing was sent: the run began as ${viewer.login}, and your token now belongs to ${current.login}.`,
      `Go back to ${viewer.login} with \`gh auth switch\` or GH_TOKEN and try again, or end the run with ${abort}.`,
    );
  }
  if (current.id !== id) {
    const reason = `Nothing was sent: ${step.repo} is now the name of another repo than the one that the run began on.`;
    throw new Failure('refused', reason, `End the run with ${abort}. Its checkout is kept.`);
  }
  await requireUnblocked(github, current, step.now());
  logins.set(github, current.login);
  return current;
}

/** The same for a string of small writes, at no cost where nothing can have changed. */
export async function requireKnownParties(step: Step): Promise<void> {
  const isKnown = logins.get(await step.github()) === project.of(step).viewer.login;
  if (!isKnown || activeBlocks(step.now()).size > 0) await requireParties(step);
}

/** Before a run begins: what would otherwise stop it only once the work is done. */
export async function requireDeliverable(github: GitHub, facts: Omit<RepoFacts, 'issue'>, now: Date): Promise<void> {
  await requireUnblocked(github, facts, now);
  if (!canPush(facts.viewerPermission)) await requireFitToken(github);
}

/** A block follows its repo through a rename or a transfer. */
async function requireUnblocked(github: GitHub, { id, repo }: { id: string; repo: Repo }, now: Date): Promise<void> {
  const blocked = [...activeBlocks(now).keys()];
  const [name] = blocked.includes(repo) ? [repo] : await namesLeadingTo(github, id, blocked);
  if (!name) return;
  throw new Failure(
    'refused',
    `${repo} is on the blocklist${name === repo ? '' : `, under its former name ${name}`}.`,
    `Nothing is sent there unless you run \`superhuman unblock ${name}\`.`,
  );
}
