import { description, PREPARED, work } from '../contribution/facts.ts';
import { PREFLIGHT_OUTCOMES, type PreflightOutcome } from '../delivery/preflight.ts';
import { type Refusal, sendApproved } from '../delivery/send.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { FIRST_PULL_REQUEST } from './approve.ts';
import { draftsUnsupported } from './proposal.ts';
import { endAs, pushedAt } from './pull-request.ts';

export const hooks = {
  'open-pull-request': hook(openPullRequest, {
    needs: [...PREPARED, description],
    gives: [pushedAt],
    outcomes: ['done', 'unapproved', 'rebase', ...PREFLIGHT_OUTCOMES],
  }),
};

async function openPullRequest(step: Step): Promise<HookResult<'unapproved' | 'rebase' | PreflightOutcome>> {
  step.progress('Pushing to your fork and opening the pull request.');
  const sent = await sendApproved(step, FIRST_PULL_REQUEST);
  if (sent.is === 'held') return sent.result;
  if (sent.is === 'refused') return overcome(step, sent);
  const [{ commit }, { number, url }] = sent.results;
  step.run.pull_request = { number, url };
  work.of(step).anchor = commit;
  pushedAt.set(step, step.now().toISOString());
  return pass();
}

function overcome(step: Step, { obstacle, failure }: Refusal): HookResult<'unapproved' | 'stop'> {
  if (obstacle?.is === 'pull-request-ended') {
    step.run.pull_request = { number: obstacle.number, url: obstacle.url };
    return endAs(step, obstacle.state);
  }
  if (obstacle?.is !== 'drafts-unsupported') throw failure;
  draftsUnsupported.set(step, true);
  return pass('unapproved');
}
