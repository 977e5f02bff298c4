// Which branch the pull request goes against: the person's, else a maintainer's, else the guide's, else the usual one.

import { tmpdir } from 'node:os';
import type { BaseAnswer } from '../../schemas/types/answers/base.ts';
import { checkoutOf } from '../contribution/context.ts';
import { policy, project, thread, work } from '../contribution/facts.ts';
import { base, baseOf, trackingRef } from '../delivery/base.ts';
import { git } from '../git/git.ts';
import { remoteBranches } from '../git/remote.ts';
import { isMaintainer } from '../github/actor.ts';
import type { GitHub } from '../github/client.ts';
import { Failure } from '../lib/errors.ts';
import { codeSpan } from '../lib/markdown.ts';
import { type Prose, paragraphs, prose, quote } from '../lib/prose.ts';
import type { Repo } from '../lib/repo.ts';
import { abridged, clip, inQuotes, oneLine } from '../lib/text.ts';
import { citationOf, demandOf } from '../policy/enforce.ts';
import { fact } from '../runtime/fact.ts';
import { block, brief, type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { MoveRefused } from '../runtime/moves.ts';
import { shownPosts } from './thread.ts';

const MAX_POSTS = 5;
const MAX_POST_LENGTH = 3000;
const MAX_LISTED = 10;
const MAX_CHOICES = 40;

/** Words of maintainers that may ask for another branch. Whether they do is for the model to say. */
const mentions = fact<{ url: string; login: string; body: string; branches: string[] }[]>('branch_mentions');

export const hooks = {
  'note-branches': hook(noteBranches, { needs: [project, policy, thread] }),
  'need-base': hook((step) => (mentions.find(step)?.length ? pass() : pass('unneeded')), {
    outcomes: ['done', 'unneeded'],
  }),
  'take-base': hook(takeBase, { answer: 'base', needs: [project] }),
};

export const briefs = { base: brief(baseBrief, { needs: [project] }) };

export async function requireBranch(github: GitHub, repo: Repo, branch: string): Promise<void> {
  const branches = [...(await remoteBranches(tmpdir(), github.remote(repo))).keys()];
  // A repo that is not there has none, and a better error follows.
  if (branches.length === 0 || branches.includes(branch)) return;
  const fix = `Give one of its branches: ${abridged(branches, MAX_LISTED).join(', ')}.`;
  throw new Failure('bad-input', `${repo} has no branch ${inQuotes(branch)}.`, fix);
}

/** The person's word. */
export function nameBase(step: Step, branch: string): void {
  const { id, pull_request } = step.run;
  if (!work.find(step)) base.set(step, { branch, reason: 'You named it.' });
  if (baseOf(step).branch === branch) return;
  const way = pull_request ? `superhuman pr change-base --base BRANCH --run ${id}` : `superhuman abort --run ${id}`;
  throw new MoveRefused(id, `Run ${id} has begun on ${baseOf(step).branch}. For another base, run \`${way}\`.`);
}

/** Takes the branch that the guides name, unless one has been chosen or there is no such branch. */
export async function followGuides(step: Step): Promise<void> {
  const rules = policy.of(step);
  const [branch, rule] = [rules.base_branch, demandOf(rules, 'base_branch')];
  if (base.find(step) || !branch || !rule) return;
  const words = codeSpan(clip(oneLine(citationOf(rule)), 240));
  const isThere = (await branchesOf(step)).has(branch);
  const missing = { ...baseOf(step), reason: `The guide names a branch that does not exist: ${words}` };
  base.set(step, isThere ? { branch, reason: `The guide says so: ${words}` } : missing);
}

async function noteBranches(step: Step): Promise<HookResult> {
  if (base.find(step)) return pass();
  await followGuides(step);
  const posts = shownPosts(step.repo, thread.of(step)).filter(({ association }) => isMaintainer(association));
  const rules = policy.of(step);
  // Such as "the latest release branch".
  const described = rules.base_branch === undefined ? demandOf(rules, 'base_branch') : undefined;
  const others = posts.length > 0 || described ? await branchesOf(step) : new Set<string>();
  others.delete(baseOf(step).branch);
  const found = posts.flatMap(({ url, author, body }) => {
    const branches = [...new Set(body.match(/\w(?:[\w./-]*\w)?/g))].filter((word) => others.has(word));
    return branches.length > 0 ? { url, login: author.login, body: clip(body, MAX_POST_LENGTH), branches } : [];
  });
  const branches = [...others].slice(0, MAX_CHOICES);
  const inGuide = described && others.size > 0 && { url: described.path, login: 'The guide', body: described.quote };
  mentions.set(step, [...(inGuide ? [{ ...inGuide, branches }] : []), ...found.slice(-MAX_POSTS)]);
  return pass();
}

/** The most recently changed come first. */
async function branchesOf(step: Step): Promise<Set<string>> {
  const listing = ['for-each-ref', '--sort=-committerdate', '--format=%(refname:lstrip=3)', trackingRef('')];
  const names = await git(checkoutOf(step), listing);
  return new Set(names.split('\n').filter((name) => name !== 'HEAD'));
}

function baseBrief(step: Step): Prose {
  const posts = mentions.find(step) ?? [];
  const names = [...new Set(posts.flatMap(({ branches }) => branches))];
  return paragraphs(
    prose`The pull request would go against this branch:${quote(baseOf(step).branch)}`,
    prose`The maintainers' words below may point to one of these others:${quote(names.join('\n'))}`,
    prose`Do they ask for the fix to go against one? That the bug shows there, or that they will backport it, is no \
      such request. The latest word counts.`,
    ...posts.map(({ login, body }) => quote(`${login}\n${body}`)),
  );
}

function takeBase(step: Step<BaseAnswer>): HookResult {
  const { branch } = step.answer;
  const post = mentions.find(step)?.findLast(({ branches }) => branches.includes(branch ?? ''));
  if (branch && post) base.set(step, { branch, reason: `${codeSpan(post.login)} asks for that: ${post.url}` });
  else if (branch && branch !== baseOf(step).branch) return block(prose`Give one of the names in the brief, or {}.`);
  mentions.clear(step);
  return pass();
}
