import { withTrailers } from '../build/commit.ts';
import { evidence } from '../build/evidence.ts';
import { changeOf, checkoutOf, personOf, workspaceOf } from '../contribution/context.ts';
import { PREPARED, policy, statement, work } from '../contribution/facts.ts';
import { workflowsIn } from '../delivery/cautions.ts';
import { deliverApproved, deliverImplied } from '../delivery/outbox.ts';
import { readUpstream, type Upstream } from '../delivery/upstream.ts';
import { type Change, patchOf } from '../git/change.ts';
import { fetchBranch } from '../git/clone.ts';
import { isAncestor } from '../git/git.ts';
import { abortMerge, mergeRef } from '../git/merge.ts';
import type { Stopped } from '../github/outbox/obstacle.ts';
import { digestOf } from '../lib/digest.ts';
import { codeBlock } from '../lib/markdown.ts';
import { ours, prose, quote } from '../lib/prose.ts';
import { bullets, joinBlocks } from '../lib/text.ts';
import { allowsUnattendedPublishing, demandOf, disclosureFor } from '../policy/enforce.ts';
import { DRAFT_FILE, OWN_WORDS } from '../publish/draft.ts';
import { approvalOf, askPerson } from '../runtime/consent.ts';
import { type HookResult, hook, pass, type Step, stop, wait } from '../runtime/hook.ts';
import { isSkipped } from '../runtime/walk.ts';
import { runFilePath } from '../state/run-files.ts';
import { inline } from './artifact.ts';
import { escalate } from './ending.ts';
import { closingComment, contribution, harness, head, invitation, policyCommit, specFolder } from './facts.ts';
import { type Proposal, proposalOf } from './proposal.ts';
import { say } from './thread.ts';
import { resultsOf } from './work.ts';

const REDO = 'The work needs to be done again on top of it.';

export const hooks = {
  'deliver-contribution': hook(deliverContribution, {
    needs: [...PREPARED, contribution, policyCommit, harness, specFolder, statement, evidence, invitation],
    outcomes: ['done', 'merged', 'stop'],
  }),
};

async function deliverContribution(step: Step): Promise<HookResult<'merged' | 'stop'>> {
  const { run } = step;
  const change = await changeOf(step);
  const { testing } = resultsOf(step);
  if (change.files.length === 0) {
    return finish(step, `**Done,** with no change to deliver. ${testing}`, 'already_fixed');
  }
  const upstream = await readUpstream(step, policyCommit.of(step));
  const stopped = await recheck(step, upstream);
  if (stopped) return stopped;
  const approver = approverOf(step);
  const proposal = await proposalOf(step, change, approver);
  const { actions } = proposal;
  const duties = [...upstream.ruleChanges, ...operatorsDuties(step, change, proposal, approver !== undefined)];
  // A yes does not cover rules that came after it was asked for.
  const subject = { actions, rules: upstream.rules?.passages.map(({ text }) => text) ?? [] };
  const approval = duties.length > 0 ? approvalOf(step, subject) : undefined;
  if (duties.length > 0 && !approval) return askOperator(step, change, subject, duties);

  step.save();
  const delivery = await (approval
    ? deliverApproved(step, actions, { ...approval, digest: digestOf(actions) })
    : deliverImplied(step, actions, 'invitation'));
  if (!delivery.delivered) return overcome(step, delivery.stopped);
  const [{ commit }, opened] = delivery.results;
  if (opened) {
    run.pull_request = { number: opened.number, url: opened.url };
    return finish(step, `**Delivered** as ${opened.url}.`, 'merge_ready');
  }
  const disclosure = disclosureFor(policy.of(step), approver !== undefined, approver);
  return finish(step, joinBlocks(`**Delivered** to this branch as ${commit}. ${testing}`, disclosure), 'merge_ready');
}

/** Weeks may have passed since the rules were read and the branch was joined. */
async function recheck(step: Step, { rules }: Upstream): Promise<HookResult<'stop'> | undefined> {
  if (rules?.ai === 'banned') {
    return stop(step, 'policy_refused', prose`${step.repo} no longer accepts contributions made with AI.`);
  }
  const joined = head.find(step);
  if (!joined?.repo) return undefined;
  const checkout = checkoutOf(step);
  const tip = await fetchBranch(checkout, (await step.github()).remote(joined.repo), joined.branch);
  if (await isAncestor(checkout, work.of(step).baseRef, tip)) return undefined;
  // Even a push without force would bring back the commits that its author took out.
  return escalate(step, {
    outcome: 'no_eligible_issue',
    reason: prose`The pull request's branch was rewritten, so nothing was delivered.`,
    need: `The branch was rewritten. ${REDO}`,
  });
}

/** Nobody where the gate was skipped, which only an authorized person can have done. */
function approverOf(step: Step): string | undefined {
  if (isSkipped(step.run, step.node)) return undefined;
  const last = contribution.of(step).feedback.findLast(({ node }) => node === step.node.id);
  if (last && last.stance !== 'changes-requested') return last.by;
  throw new Error('a delivery was reached without an approval');
}

function finish(step: Step, words: string, outcome: 'merge_ready' | 'already_fixed'): HookResult {
  const { run } = step;
  const place = run.pull_request?.url ?? run.issue?.url;
  run.ending = {
    outcome,
    reason:
      outcome === 'merge_ready'
        ? `It was delivered to ${place}. Its review is the maintainers' move, and answering that is the person's.`
        : 'Nothing was changed.',
  };
  closingComment.set(step, words);
  return pass();
}

/** What no comment on the thread can settle, because it is said or signed in the operator's own name. */
function operatorsDuties(step: Step, change: Change, { actions, declarations }: Proposal, wasSeen: boolean): string[] {
  const rules = policy.of(step);
  const duties = [
    demandOf(rules, 'dco') && 'The commits carry your sign-off under the Developer Certificate of Origin.',
    demandOf(rules, 'cla') && 'The project wants a CLA, which only you can sign.',
    demandOf(rules, 'own_words') && actions.length > 1 && 'The project wants the description in your own words.',
    !wasSeen && !allowsUnattendedPublishing(rules) && "The project's policy wants a person to see the change first.",
    !wasSeen && workflowsIn(change).length > 0 && "It changes the project's workflows, and nobody has seen it.",
    ...declarations.map((text) => `The description declares: ${text}`),
  ];
  return duties.filter((duty) => typeof duty === 'string');
}

async function askOperator(
  step: Step,
  change: Change,
  subject: Pick<Proposal, 'actions'>,
  duties: string[],
): Promise<HookResult> {
  await say(
    step,
    `operator ${change.head}`,
    'The delivery waits for whoever operates the agent, as it needs their own word.',
  );
  const [, opening] = subject.actions;
  if (opening?.body.includes(OWN_WORDS)) {
    const draft = ours(runFilePath(step.run.id, DRAFT_FILE));
    return wait(
      'person',
      prose`This project wants the description in the person's own words. They write it in ${draft}`,
    );
  }
  const summary = `Deliver ${change.changedLines} changed lines to ${step.run.issue?.url}?\n${bullets(duties.map(inline))}`;
  return askPerson(step, {
    subject,
    reason: prose`The change is ready, and this project needs the person's own yes before it is delivered.`,
    summary,
    preview: joinBlocks(
      summary,
      opening && codeBlock(joinBlocks(opening.title, opening.body)),
      codeBlock(await patchOf(checkoutOf(step), change), 'diff'),
    ),
  });
}

async function overcome(step: Step, stopped: Stopped): Promise<HookResult<'merged' | 'stop'>> {
  const { obstacle } = stopped;
  if (obstacle.is === 'fork-not-ready') return wait('github', prose`GitHub is still making the fork.`);
  if (obstacle.is === 'diverged' && (await mergeIn(step, obstacle.tip))) return pass('merged');
  return escalate(step, {
    outcome: 'no_eligible_issue',
    reason: prose`The change could not be delivered:${quote(stopped.reason)}`,
    need:
      obstacle.is === 'diverged'
        ? `The branch has gained commits that conflict with the change, or was rewritten. ${REDO}`
        : `GitHub did not take the delivery, and somebody needs to clear the way. ${inline(stopped.reason)}`,
  });
}

/** Their commits are never overwritten. The result is a new commit, which is verified and approved afresh. */
async function mergeIn(step: Step, tip: string): Promise<boolean> {
  const { checkout, origin } = await workspaceOf(step);
  // Merging a rewritten branch would bring back the commits that its author took out.
  if (!(await isAncestor(checkout, work.of(step).baseRef, tip))) return false;
  const identity = await personOf(step);
  const message = withTrailers(step, identity, "Merge the branch's new commits");
  const merge = await mergeRef(checkout, origin, { ref: tip, message, identity });
  if (merge.merged) work.set(step, { ...work.of(step), baseRef: tip, anchor: merge.head });
  else await abortMerge(checkout);
  return merge.merged;
}
