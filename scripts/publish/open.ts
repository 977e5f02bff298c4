import { checkoutOf, writerOf } from '../contribution/context.ts';
import { description, PREPARED, work } from '../contribution/facts.ts';
import { deliverApproved } from '../delivery/outbox.ts';
import { gitWrite } from '../git/locks.ts';
import type { Stopped } from '../github/outbox/obstacle.ts';
import { prose } from '../lib/prose.ts';
import { approvalOf } from '../runtime/consent.ts';
import { type HookResult, hook, pass, type Step, wait } from '../runtime/hook.ts';
import { holdLease } from '../runtime/leased-walk.ts';
import { updateContribution } from '../state/lease.ts';
import { draftsUnsupported, mayBeOpen, proposalOf, sent } from './proposal.ts';
import { endAs, pushedAt } from './pull-request.ts';

export const hooks = {
  'open-pull-request': hook(openPullRequest, {
    needs: [...PREPARED, description],
    gives: [pushedAt],
    outcomes: ['done', 'unapproved', 'stop'],
  }),
};

async function openPullRequest(step: Step): Promise<HookResult<'unapproved' | 'stop'>> {
  const { run, now } = step;
  // What may be out already is finished as it was approved, whatever has been edited since.
  const proposal = (mayBeOpen(step) && sent.find(step)) || (await proposalOf(step));
  const approval = approvalOf(step, proposal);
  if (!approval) return pass('unapproved');
  holdLease(run, now());
  sent.set(step, proposal);
  step.save();
  step.progress('Pushing to your fork and opening the pull request.');
  const delivery = await deliverApproved(step, proposal, approval);
  if (!delivery.delivered) return overcome(step, delivery.stopped);
  const [{ commit }, { number, url }] = delivery.results;
  run.pull_request = { number, url };
  work.of(step).anchor = commit;
  pushedAt.set(step, now().toISOString());
  return pass();
}

async function overcome(step: Step, stopped: Stopped): Promise<HookResult<'unapproved' | 'stop'>> {
  const { obstacle } = stopped;
  if (obstacle.is === 'fork-not-ready') {
    return wait('github', prose`GitHub is still making the fork, which can take five minutes.`);
  }
  if (obstacle.is === 'pull-request-ended') {
    step.run.pull_request = { number: obstacle.number, url: obstacle.url };
    return endAs(step, obstacle.state);
  }
  if (obstacle.is === 'diverged') await renameBranch(step);
  else if (obstacle.is === 'drafts-unsupported') draftsUnsupported.set(step, true);
  else throw stopped;
  sent.clear(step);
  return pass('unapproved');
}

/** The fork has a branch of this name with other work on it, as from an earlier run. That one is left alone. */
async function renameBranch(step: Step): Promise<void> {
  const branch = `${work.of(step).branch}-${step.run.id.split('-').at(-1)}`;
  await gitWrite(checkoutOf(step), ['branch', '--move', branch]);
  work.of(step).branch = branch;
  updateContribution(writerOf(step, 'opensource-contributor'), { branch });
}
