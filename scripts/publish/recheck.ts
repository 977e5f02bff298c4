import { evidence } from '../build/evidence.ts';
import { changeOf, checkoutOf } from '../contribution/context.ts';
import { baseline, issue, PREPARED, policy, project, work } from '../contribution/facts.ts';
import { fetchBase, hasLostBase } from '../delivery/base.ts';
import { partlySent } from '../delivery/outbox.ts';
import { writtenBetween } from '../git/change.ts';
import { fetchRepo, type RepoFacts } from '../github/repo.ts';
import { isDocPath, isTestPath } from '../languages/paths.ts';
import { codeSpan } from '../lib/markdown.ts';
import { ours, prose, quote } from '../lib/prose.ts';
import { bullets, joinBlocks } from '../lib/text.ts';
import { citationOf, ruleAgainstIssue } from '../policy/enforce.ts';
import { acceptBlockers, blockers, newBlockers, noteBlockers } from '../prepare/blockers.ts';
import { repoLimitReached } from '../prepare/limits.ts';
import { judged, recordScore } from '../review/score.ts';
import { approvalOf, askPerson } from '../runtime/consent.ts';
import { type HookResult, hook, pass, type Step, stop, wait } from '../runtime/hook.ts';
import { targetOf } from '../state/runs.ts';

export const hooks = {
  'recheck-issue': hook(recheckIssue, {
    needs: [...PREPARED, baseline, issue, judged, evidence],
    outcomes: ['done', 'contested', 'stop'],
  }),
  'ask-about-blockers': hook(askAboutBlockers, { needs: [blockers, judged, evidence, project] }),
};

/** Weeks may have passed since the issue, the repo and its rules were read. */
async function recheckIssue(step: Step): Promise<HookResult<'contested' | 'stop'>> {
  // Stopping now could leave a pull request open that no run knows of.
  if (await partlySent(step)) return pass();
  const { issue: thread, ...facts } = await fetchRepo(await step.github(), step.repo, step.run.issue?.number);
  if (thread?.state === 'closed') {
    const outcome = thread.stateReason === 'COMPLETED' ? 'already_fixed' : 'no_eligible_issue';
    return stop(step, outcome, prose`Issue #${thread.number} was closed meanwhile, so no pull request was opened.`);
  }
  const reservation = ruleAgainstIssue(policy.of(step), thread?.labels ?? []);
  if (reservation) {
    const reason = prose`${step.repo} no longer accepts work by an AI on this issue.${quote(citationOf(reservation))}`;
    return stop(step, 'policy_refused', reason);
  }
  const delay = whyNotNow(step, facts);
  if (delay) return wait('person', ours(delay), delay);
  await fetchBase(step);
  noteBlockers(step, thread, (await hasLostBase(step)) ? [] : await overlaps(step));
  if (newBlockers(step).length === 0) return pass();
  recordScore(step);
  return pass('contested');
}

/** The program's files that the project has changed too, since the work began. */
async function overlaps(step: Step): Promise<string[]> {
  const { base, files } = await changeOf(step);
  const span = { base, head: work.of(step).baseRef };
  const written = await writtenBetween(checkoutOf(step), span);
  return files
    .map(({ path, oldPath = path }) => oldPath)
    .filter((path) => written.includes(path) && !isDocPath(path) && !isTestPath(path))
    .map((path) => `The project has changed ${codeSpan(path)} too, so the fix may conflict or be needless.`);
}

/** In words that do for the person and for the model. */
function whyNotNow(step: Step, facts: Omit<RepoFacts, 'issue'>): string | undefined {
  const { repo, closedBecause } = facts;
  if (closedBecause.length > 0) return `${repo} takes no pull request now: ${closedBecause.join(', and ')}.`;
  // One from this branch is ours, which a lost response hid.
  const ownOpenPullRequests = facts.ownOpenPullRequests.filter(({ branch }) => branch !== work.of(step).branch);
  return repoLimitReached({ repo, ownOpenPullRequests }, policy.of(step))?.message;
}

function askAboutBlockers(step: Step): HookResult {
  const subject = { blockers: newBlockers(step) };
  if (approvalOf(step, subject)) {
    acceptBlockers(step);
    recordScore(step);
    return pass();
  }
  const advice = "Go on toward a pull request only if it is still wanted, and duplicates nobody's work.";
  const summary = `${advice}\n${bullets(subject.blockers)}`;
  return askPerson(step, {
    subject,
    reason: prose`The issue or the project has changed meanwhile. An unwanted pull request \
      wastes the maintainers' time.`,
    summary,
    preview: joinBlocks(`# ${targetOf(step.run)} has changed`, summary, step.run.issue?.url),
  });
}
