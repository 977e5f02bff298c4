// The commits that a push would publish. Not all of them need be ours.
import { hidesEmail, ownCommit } from '../contribution/commits.ts';
import { checkoutOf, personOf } from '../contribution/context.ts';
import { policy, work } from '../contribution/facts.ts';
import { type Commit, isBy, moveHead, readCommits, rewriteCommits } from '../git/history.ts';
import { type Identity, signOffOf } from '../git/identity.ts';
import { codeSpan } from '../lib/markdown.ts';
import { demandOf } from '../policy/enforce.ts';
import type { Step } from '../runtime/hook.ts';
import { referencesInCommit } from './references.ts';

/** A commit that we have pushed is on no remote branch of the checkout until it is fetched back. */
function unpublishedCommits(step: Step, published: string | undefined): Promise<Commit[]> {
  return readCommits(checkoutOf(step), ['HEAD', '--not', '--remotes', ...(published ? [published] : [])]);
}

/** A commit that we did not make is sent as it is, so what our gate would refuse in it is put to the person. */
export async function commitNotices(step: Step): Promise<string[]> {
  const current = work.find(step);
  const commits = current ? await unpublishedCommits(step, current.anchor) : [];
  const others = commits.filter(({ sha }) => sha !== ownCommit.find(step));
  if (others.length === 0) return [];
  const person = await personOf(step);
  const rules = policy.find(step);
  return others.flatMap((commit) => {
    const { sha, author, message } = commit;
    const words = referencesInCommit(message, step.run.issue?.number).map(codeSpan);
    const notes = [
      !isBy(commit, person) && `is by ${codeSpan(author.name)}, and keeps their name`,
      words.length > 0 && `says ${words.join(', ')}, on which GitHub acts by notifying or closing`,
      rules && demandOf(rules, 'dco') && !/^Signed-off-by: /im.test(message) && 'lacks the sign-off that is required',
    ];
    return notes.flatMap((note) => (note ? `Commit ${sha.slice(0, 7)} ${note}.` : []));
  });
}

/** Makes the person's unpublished commits again under their noreply address. False if that changes none. */
export async function hideEmail(step: Step, published: string | undefined): Promise<boolean> {
  const checkout = checkoutOf(step);
  const before = await personOf(step);
  hidesEmail.set(step, true);
  const hidden = await personOf(step);
  const commits = await unpublishedCommits(step, published);
  const head = commits.at(-1)?.sha;
  const ids = await rewriteCommits(checkout, commits, hidden, (commit) =>
    isBy(commit, before) ? reauthored(commit, hidden) : {},
  );
  if (!head || ids.get(head) === head) return false;
  await moveHead(checkout, ids.get(head) ?? head);
  carryOver(step, ids);
  return true;
}

function reauthored({ author, message }: Commit, person: Identity): Pick<Commit, 'author' | 'message'> {
  return { author: person, message: message.replaceAll(signOffOf(author), () => signOffOf(person)) };
}

/** The new commits hold the same files, so the receipts, the review and the description are as true of them. */
function carryOver({ run }: Step, ids: Map<string, string>): void {
  run.facts = JSON.parse(JSON.stringify(run.facts), (_, value) => ids.get(value) ?? value);
}
