import type { SelectionAnswer } from '../../schemas/types/answers/selection.ts';
import { checkoutOf, writerOf } from '../contribution/context.ts';
import { policy, project, suggestedIssue, thread } from '../contribution/facts.ts';
import { aboutHint } from '../contribution/steering.ts';
import { rankIssues } from '../finder/issues/rank.ts';
import { readPreferences } from '../finder/preferences/preferences.ts';
import { fetchIssue, type IssueThread } from '../github/issue.ts';
import { ours, type Prose, paragraphs, prose, quote, section } from '../lib/prose.ts';
import { fact } from '../runtime/fact.ts';
import { block, brief, type HookResult, hook, pass, type Step, stop } from '../runtime/hook.ts';
import { readState, writeState } from '../state/state.ts';
import { issueContextOf } from './issue.ts';
import { describeThread, suspiciousPosts } from './thread.ts';

const offered = fact<IssueThread[]>('offered_issues');

export const hooks = {
  'rank-issues': hook(rank, {
    needs: [project, policy],
    gives: { done: [offered], named: [thread] },
    outcomes: ['done', 'named', 'stop'],
  }),
  'take-selection': hook(takeSelection, {
    answer: 'selection',
    needs: [offered],
    gives: [thread],
    drops: [offered],
    outcomes: ['done', 'stop'],
  }),
};

export const briefs = { selection: brief(selectionBrief, { needs: [offered] }) };

async function rank(step: Step): Promise<HookResult<'named' | 'stop'>> {
  if (thread.find(step)) return pass('named');
  const { ranking, threads } = await rankIssues(await step.github(), step.repo, issueContextOf(step));
  writeState('issue_candidates.json', ranking, writerOf(step, 'issue-selector'));
  // A thread that nobody has chosen yet can simply be passed over, without halting the run.
  const safe = threads.filter((candidate) => suspiciousPosts(step.repo, candidate).length === 0);
  if (safe.length === 0) {
    const listing = ours(`\`superhuman issues ${step.repo}\``);
    return stop(step, 'no_eligible_issue', prose`No open issue of ${step.repo} is free to take. ${listing} says why.`);
  }
  const isSuggested = ({ number }: IssueThread): number => Number(number === suggestedIssue.find(step));
  offered.set(
    step,
    safe.sort((one, other) => isSuggested(other) - isSuggested(one)),
  );
  return pass();
}

function selectionBrief(step: Step): Prose {
  const { notes } = readPreferences();
  return paragraphs(
    prose`Choose one of these issues of ${step.repo}, which are ranked best first. \
      Its checkout is ${ours(checkoutOf(step))}`,
    notes.trim() !== '' && section("The person's notes", ours(notes)),
    aboutHint(step),
    ...offered
      .of(step)
      .map((candidate) => prose`## Issue ${candidate.number}\n${describeThread(step.repo, candidate)}`),
  );
}

async function takeSelection(step: Step<SelectionAnswer>): Promise<HookResult<'stop'>> {
  const { issue: number, reason, used_notes } = step.answer;
  if (number === null) return stop(step, 'no_eligible_issue', prose`No issue was worth taking:${quote(reason)}`);
  const chosen = offered.of(step).find((candidate) => candidate.number === number);
  if (!chosen) return block(prose`Issue ${number} is not among those offered.`);
  const isWhole = chosen.comments.length >= chosen.commentCount;
  thread.set(step, isWhole ? chosen : await fetchIssue(await step.github(), step.repo, number));
  offered.clear(step);
  step.run.issue = { number, title: chosen.title, url: chosen.url };
  noteChoice(step, `Chosen${used_notes ? ', with the help of your notes' : ''}: ${reason}`);
  return pass();
}

function noteChoice(step: Step, note: string): void {
  const ranking = readState('issue_candidates.json', { repo: step.repo });
  const candidate = ranking?.candidates.find(({ number }) => number === step.run.issue?.number);
  if (!ranking || !candidate) return;
  candidate.notes = [candidate.notes, note].filter(Boolean).join(' ');
  writeState('issue_candidates.json', ranking, writerOf(step, 'issue-selector'));
}
