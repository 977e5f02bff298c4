// A run that ends without a change may still have found something that the issue's readers would be glad to know.

import type { FindingAnswer } from '../../schemas/types/answers/finding.ts';
import type { PlanAnswer } from '../../schemas/types/answers/plan.ts';
import type { Ending } from '../../schemas/types/run.ts';
import { aboutIssue } from '../build/background.ts';
import { handleStop } from '../build/plan.ts';
import { aboutCheckout, issueNumberOf } from '../contribution/context.ts';
import { finding, PREPARED, project } from '../contribution/facts.ts';
import { fetchIssue } from '../github/issue.ts';
import { ours, type Prose, paragraphs, prose } from '../lib/prose.ts';
import { stopForVulnerability } from '../policy/vulnerability.ts';
import { unwelcomeFaults } from '../publish/description/description.ts';
import { block, brief, type HookResult, hook, pass, type Reader, type Step, stop } from '../runtime/hook.ts';
import { checkEvidence } from './evidence.ts';
import { aboutRequest, beginPost, commentedAt, draftPost, postedAt, takesComments } from './post.ts';

const SECURITY_LABEL = /secur|vulnerab|\bcve\b/i;

export const hooks = {
  'notice-finding': hook(noticeFinding, {
    answer: ['plan', 'change'],
    gives: { finding: [finding] },
    outcomes: ['done', 'finding'],
  }),
  'need-comment': hook(needComment, { needs: [project, finding], outcomes: ['done', 'stop'] }),
  'take-finding': hook(takeFinding, {
    answer: 'finding',
    needs: [...PREPARED, finding],
    drops: { mistaken: [finding] },
    outcomes: ['done', 'mistaken', 'stop'],
  }),
  'end-with-finding': hook(endWithFinding),
};

export const briefs = { finding: brief(findingBrief, { needs: [finding] }) };

/** The ending is put by until the comment has been posted or dropped. */
function noticeFinding(step: Step<Pick<PlanAnswer, 'stop'>>): HookResult<'finding'> {
  const { run, answer } = step;
  if (!run.issue || !answer.stop || ['suspicious', 'vulnerability'].includes(answer.stop.why)) return pass();
  handleStop(step);
  finding.set(step, run.ending as Ending);
  delete run.ending;
  return pass('finding');
}

async function needComment(step: Step): Promise<HookResult<'stop'>> {
  const thread = await fetchIssue(await step.github(), step.repo, issueNumberOf(step));
  const { outcome, reason } = finding.of(step);
  if (thread.labels.some((label) => SECURITY_LABEL.test(label))) return stopForVulnerability(step, reason);
  const isSaid = commentedAt(step, thread) !== undefined;
  if (isSaid || !takesComments(thread)) {
    const why = isSaid ? 'has had its one comment from you' : 'is closed or locked';
    return stop(step, outcome, prose`${ours(reason)}\nNothing was posted, since the issue ${why}.`);
  }
  beginPost(step, thread);
  return pass();
}

function findingBrief(step: Step, { isNew }: Reader): Prose {
  return paragraphs(
    isNew && paragraphs(aboutCheckout(step), aboutIssue(step), ours(finding.of(step).reason)),
    prose`There will be no pull request. Draft the comment that tells the issue what was found.`,
    prose`\`superhuman issues ${step.repo} --search 'WORDS'\` finds other issues.`,
    aboutRequest(step),
  );
}

async function takeFinding(step: Step<FindingAnswer>): Promise<HookResult<'mistaken' | 'stop'>> {
  const { kind, text = '', vulnerability } = step.answer;
  const ending = finding.of(step);
  if (vulnerability) return stopForVulnerability(step, text || ending.reason);
  if (kind === 'nothing') return stop(step, ending.outcome, ours(ending.reason));
  if (kind === 'mistaken') {
    finding.clear(step);
    return pass('mistaken');
  }
  const faults = text === '' ? [prose`Give text.`] : unwelcomeFaults(text, undefined);
  if (faults.length > 0) return block(...faults);
  const checked = await checkEvidence(step, kind);
  if ('fault' in checked) return block(checked.fault);
  draftPost(step, { ...checked, text });
  const outcome = kind === 'already_fixed' ? kind : 'no_eligible_issue';
  finding.set(step, { outcome, reason: checked.lead ?? ending.reason });
  return pass();
}

/** What was found holds whether its comment was posted, dropped or never written. */
function endWithFinding(step: Step): HookResult {
  const { run } = step;
  const found = finding.find(step);
  if (!found || (run.ending && run.ending.outcome !== 'declined')) return pass();
  const fate = postedAt.find(step) ? `You have said so on ${run.issue?.url}.` : 'Nothing was posted.';
  run.ending = { ...found, reason: `${found.reason}\n${fate}` };
  return pass();
}
