// Where a project wants an issue or a discussion before a pull request, the plan is put to it first.
import type { ProposalAnswer } from '../../schemas/types/answers/proposal.ts';
import type { Demand } from '../../schemas/types/policy.ts';
import { aboutIssue, aboutPlan } from '../build/background.ts';
import { aboutCheckout } from '../contribution/context.ts';
import { issue, policy, project } from '../contribution/facts.ts';
import { canPush } from '../github/access.ts';
import { isMaintainer } from '../github/actor.ts';
import { fetchIssue, type IssueThread } from '../github/issue.ts';
import { type OptionalProse, type Prose, paragraphs, present, prose, quote } from '../lib/prose.ts';
import { hasQuotation } from '../lib/text.ts';
import { citationOf, demandOf } from '../policy/enforce.ts';
import { documentsOf } from '../policy/guides.ts';
import { stopForVulnerability } from '../policy/vulnerability.ts';
import { unwelcomeFaults } from '../publish/description/description.ts';
import { block, brief, type HookResult, hook, pass, type Reader, type Step } from '../runtime/hook.ts';
import { aboutRequest, beginPost, commentedAt, draftPost, postedAt, takesComments } from './post.ts';
import { discussion, isWelcomed } from './reply.ts';

const needs = [project, policy, issue];

export const hooks = {
  'need-proposal': hook(needProposal, {
    needs,
    gives: { posted: [postedAt] },
    outcomes: ['done', 'unneeded', 'posted'],
  }),
  'take-proposal': hook(takeProposal, { answer: 'proposal', needs, outcomes: ['done', 'unneeded', 'stop'] }),
  'note-skipping': hook(noteSkipping, { needs: [issue], answer: 'post-request' }),
};

export const briefs = {
  proposal: brief(proposalBrief, { needs }),
  'early-proposal': brief((step) => aboutRule(step, prose`Answer for this as "propose".`), { needs }),
};

/** Nobody can be assigned to an issue that is not there, so that rule asks for one too. */
function ruleToMeet(step: Step): Demand | undefined {
  const isExempt = issue.of(step).isOurs || canPush(project.of(step).viewerPermission);
  if (isExempt || discussion.find(step)?.isOver) return undefined;
  const rules = policy.of(step);
  return (!step.run.issue && demandOf(rules, 'assignment_first')) || demandOf(rules, 'discussion_first');
}

async function threadOf({ run, repo, github }: Step): Promise<IssueThread | undefined> {
  return run.issue && fetchIssue(await github(), repo, run.issue.number);
}

async function needProposal(step: Step): Promise<HookResult<'unneeded' | 'posted'>> {
  if (!ruleToMeet(step)) return pass('unneeded');
  const thread = await threadOf(step);
  if (thread && isWelcomed(step, thread)) return pass('unneeded');
  const earlier = thread && commentedAt(step, thread);
  if (earlier || (thread && !takesComments(thread))) {
    postedAt.set(step, earlier || step.now().toISOString());
    return pass('posted');
  }
  beginPost(step, thread);
  return pass();
}

function aboutRule(step: Step, task?: Prose): OptionalProse {
  const rule = ruleToMeet(step);
  const post = step.run.issue ? 'a comment that proposes the approach' : 'the issue';
  return (
    rule &&
    paragraphs(
      prose`The project wants something before a pull request:${quote(citationOf(rule))}`,
      prose`Say what that needs here and, unless it is met, draft ${post}. \
        ${step.run.issue && prose`Where it needs only an issue, this one meets it. `}${task}`,
    )
  );
}

function proposalBrief(step: Step, { isNew }: Reader): Prose {
  return paragraphs(
    isNew && paragraphs(aboutCheckout(step), aboutIssue(step), aboutPlan(step)),
    aboutRule(step),
    aboutRequest(step),
  );
}

async function takeProposal(step: Step<ProposalAnswer>): Promise<HookResult<'unneeded' | 'stop'>> {
  const { needs: wanted, vulnerability, title, text = '', quote: words = '' } = step.answer;
  const hasIssue = step.run.issue !== undefined;
  if (vulnerability) return stopForVulnerability(step, text);
  if (wanted === 'nothing' && !(await isSaid(step, words))) {
    return block(prose`In quote, give the exact words of a guide or a maintainer by which nothing is needed.`);
  }
  if (wanted === 'nothing' || (wanted === 'issue' && hasIssue)) return pass('unneeded');
  const faults = present([
    text === '' && prose`Give text.`,
    !hasIssue && !title && prose`Give title.`,
    ...unwelcomeFaults(`${title ?? ''}\n\n${text}`, undefined),
  ]);
  if (faults.length > 0) return block(...faults);
  const needsAnswer = wanted === 'agreement' || ruleToMeet(step)?.kind === 'assignment_first';
  discussion.set(step, { needsAnswer, read: [] });
  draftPost(step, { title, text });
  return pass();
}

async function isSaid(step: Step, words: string): Promise<boolean> {
  const thread = await threadOf(step);
  const posts = thread ? [thread, ...thread.comments].filter(({ association }) => isMaintainer(association)) : [];
  const texts = [...documentsOf(step).map(({ text }) => text), ...posts.map(({ body }) => body)];
  return texts.some((text) => hasQuotation(text, words));
}

/** The person may have talked to the maintainers somewhere else. */
function noteSkipping(step: Step<{ about?: string } | undefined>): HookResult {
  if (step.answer?.about !== 'skip') return pass();
  discussion.set(step, { needsAnswer: false, read: [], isOver: true });
  issue.of(step).warnings.push('The project wants an issue or a discussion first, and you chose to skip that.');
  return pass();
}
