// The person's commits, measured against the base and copied into the checkout.
import { checkoutOf, personOf, workspaceOf } from '../contribution/context.ts';
import { policy, project } from '../contribution/facts.ts';
import type { OwnWork } from '../contribution/own.ts';
import { baseOf, fetchBase, startOf, trackingRef } from '../delivery/base.ts';
import { git, refExists, tryGit } from '../git/git.ts';
import { addTrailers, type Commit, isBy, readCommits, rewriteCommits, trailersOf } from '../git/history.ts';
import type { Identity } from '../git/identity.ts';
import { gitWrite } from '../git/locks.ts';
import { remoteGit } from '../git/remote.ts';
import { snapshotCommit } from '../git/snapshot.ts';
import { Failure } from '../lib/errors.ts';
import { plural } from '../lib/text.ts';
import { demandOf, trailersFor } from '../policy/enforce.ts';
import { AI_NAME } from '../policy/keywords.ts';
import type { Step } from '../runtime/hook.ts';
import { type Choice, type Clone, treeWith } from './clone.ts';

/** Not under `refs/remotes`, where a commit would pass for one that is public already. */
const OWN_REF = 'refs/own/work';

/** GitHub lists no more of a pull request. */
const MAX_COMMITS = 250;

export interface Offer {
  clone: Clone;
  person: Identity;
  start: string;
  /** All that the pull request would show, parents first. */
  commits: Commit[];
  hasOtherAuthors: boolean;
  /** Another branch of the project's that holds the first of them. */
  standsOn?: string;
}

/** Gives nothing for a clone of some other project. */
export async function fetchOffer(step: Step, clone: Clone): Promise<Offer | undefined> {
  const { checkout, origin } = await workspaceOf(step);
  const tip = await fetchBase(step);
  const flags = ['--quiet', '--no-tags', '--no-recurse-submodules'];
  await remoteGit(checkout, origin, ['fetch', ...flags, clone.path, `+${clone.head}:${OWN_REF}`]);
  const start = await startOf(step, clone.head);
  if (!start) return undefined;
  const range = `${tip}..${clone.head}`;
  const commits = await readCommits(checkout, [`--max-count=${MAX_COMMITS + 1}`, range]);
  if (commits.length > MAX_COMMITS) {
    const reason = `${clone.path} has over ${MAX_COMMITS} commits that are not in ${baseOf(step).branch}.`;
    throw new Failure('refused', reason, 'Start again with the --base that your work stands on.');
  }
  // The checkout holds only the files of the default branch's tip. This fetches the older ones that are compared.
  await remoteGit(checkout, origin, ['log', '--format=', '--shortstat', range, '--']);
  const person = await takeIdentity(step, clone);
  const hasOtherAuthors = commits.some((commit) => !isBy(commit, person));
  return { clone, person, start, commits, hasOtherAuthors, standsOn: await otherBranchUnder(checkout, clone, commits) };
}

/** A name or an address that they have set for this clone alone is the one that they use in this project. */
async function takeIdentity(step: Step, { path }: Clone): Promise<Identity> {
  for (const key of ['user.name', 'user.email']) {
    const { stdout: value } = await tryGit(path, ['config', key]);
    if (value) await gitWrite(checkoutOf(step), ['config', '--', key, value]);
  }
  return personOf(step);
}

async function otherBranchUnder(checkout: string, clone: Clone, [first]: Commit[]): Promise<string | undefined> {
  if (!first) return undefined;
  const listing = ['for-each-ref', '--format=%(refname:lstrip=3)', '--contains', first.sha, trackingRef('')];
  const branches = (await git(checkout, listing)).split('\n').filter((name) => name !== '' && name !== 'HEAD');
  return branches.find((name) => name !== clone.branch) ?? branches[0];
}

/** What the person must know before they say yes. Plain text, which may come from outside. */
export function noticesOf(step: Step, offer: Offer, ai: OwnWork['ai']): string[] {
  const { clone, commits, person, standsOn } = offer;
  const open = project.of(step).ownOpenPullRequests.find(({ branch }) => branch === clone.branch);
  const credit = commits.flatMap(({ message }) => trailersOf(message)).find((line) => AI_NAME.test(line));
  const trailers = trailersWanted(step, person, ai);
  const lacking = commits.filter((one) => isBy(one, person) && addTrailers(one.message, trailers) !== one.message);
  return [
    open !== undefined && `A branch of this name has ${open.url} open. To go on with that one, start from its address.`,
    ai === 'none' && credit !== undefined && `Yet one of the commits says: ${credit}`,
    standsOn !== undefined &&
      `Some of the commits are in the project's ${standsOn}, and the base is ${baseOf(step).branch}. ` +
        `For the other base, start again with --base ${standsOn}.`,
    lacking.length > 0 &&
      `As the project asks, this is added to ${plural(lacking.length, 'commit')}: ${trailers.join('; ')}`,
  ].filter((notice) => notice !== false);
}

function trailersWanted(step: Step, { name, email }: Identity, ai: OwnWork['ai']): string[] {
  const rules = policy.of(step);
  const signOffAlone = { ...rules, demands: [demandOf(rules, 'dco') ?? []].flat() };
  return trailersFor(ai === 'none' ? signOffAlone : rules, `${name} <${email}>`);
}

/** A commit keeps its id, unless it or one before it gains a trailer. */
export async function copyWork(
  step: Step,
  { clone, person, start, commits, hasOtherAuthors }: Offer,
  choice: Choice,
  ai: OwnWork['ai'],
): Promise<Omit<OwnWork, 'ai' | 'detail'>> {
  const checkout = checkoutOf(step);
  const trailers = trailersWanted(step, person, ai);
  const ids = await rewriteCommits(checkout, commits, person, (commit) =>
    isBy(commit, person) ? { message: addTrailers(commit.message, trailers) } : {},
  );
  const head = ids.get(clone.head) ?? clone.head;
  const snapshot = await snapshotCommit(checkout, await treeWith(checkout, clone, choice, true), head);
  await gitWrite(checkout, ['update-ref', OWN_REF, snapshot]);
  const isProjects = !clone.branch || (await refExists(checkout, trackingRef(clone.branch)));
  const subjects = commits.map(({ message }) => message.split('\n')[0] ?? '');
  return { hasOtherAuthors, branch: isProjects ? undefined : clone.branch, start, head, snapshot, subjects };
}
