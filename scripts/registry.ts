import * as audit from './build/audit.ts';
import * as build from './build/build.ts';
import * as commit from './build/commit.ts';
import * as plan from './build/plan.ts';
import * as planApproval from './build/plan-approval.ts';
import * as verify from './build/verify.ts';
import * as address from './follow/address.ts';
import * as adopt from './follow/adopt.ts';
import * as approveRound from './follow/approve.ts';
import * as catchUp from './follow/catch-up.ts';
import * as classify from './follow/classify.ts';
import * as clone from './follow/clone.ts';
import * as ending from './follow/ending.ts';
import * as halt from './follow/halt.ts';
import * as merge from './follow/merge.ts';
import * as ownRequest from './follow/own-request.ts';
import * as parked from './follow/parked.ts';
import * as pastReviews from './follow/past-reviews.ts';
import * as receipts from './follow/receipts.ts';
import * as reply from './follow/reply.ts';
import * as reviewRound from './follow/review.ts';
import * as send from './follow/send.ts';
import * as updateBranch from './follow/update-branch.ts';
import { JOIN_STEPS } from './invite/registry.ts';
import * as distil from './lessons/distil.ts';
import * as authorship from './own/authorship.ts';
import * as declare from './own/declare.ts';
import * as acceptPolicy from './policy/accept.ts';
import * as policy from './policy/reading.ts';
import * as assignment from './prepare/assignment.ts';
import * as base from './prepare/base.ts';
import * as branch from './prepare/branch.ts';
import * as dossier from './prepare/dossier.ts';
import * as issue from './prepare/issue.ts';
import * as profile from './prepare/profile.ts';
import * as recipeBriefs from './prepare/recipe/briefs.ts';
import * as equip from './prepare/recipe/equip.ts';
import * as recipe from './prepare/recipe/take.ts';
import * as trial from './prepare/recipe/trial.ts';
import * as selection from './prepare/selection.ts';
import * as thread from './prepare/thread.ts';
import * as approve from './publish/approve.ts';
import * as changelogNumber from './publish/changelog-number.ts';
import * as checkReadings from './publish/check-readings.ts';
import * as checks from './publish/checks.ts';
import * as describe from './publish/describe.ts';
import * as outcome from './publish/ending.ts';
import * as open from './publish/open.ts';
import * as rebase from './publish/rebase.ts';
import * as recheck from './publish/recheck.ts';
import * as apply from './review/apply.ts';
import * as review from './review/review.ts';
import * as score from './review/score.ts';
import type { Registry } from './runtime/hook.ts';
import * as duplicates from './triage/duplicates.ts';
import * as finding from './triage/finding.ts';
import * as post from './triage/post.ts';
import * as proposal from './triage/proposal.ts';
import * as proposalReply from './triage/reply.ts';

const STEPS: Partial<Registry>[] = [
  ...[profile, policy, acceptPolicy, selection, thread, issue, base, branch, assignment, dossier],
  ...[recipe, recipeBriefs, equip, trial],
  ...[plan, planApproval, audit, build, commit, verify],
  ...[review, score, apply],
  ...[declare, authorship, duplicates, finding, proposal, proposalReply, post],
  ...[describe, recheck, rebase, approve, open, changelogNumber, checks, checkReadings],
  ...[adopt, parked, halt, catchUp, classify, address, receipts, reviewRound, reply, approveRound, send],
  ...[ownRequest, clone, merge, updateBranch],
  ...[ending, outcome, pastReviews, distil],
  ...JOIN_STEPS,
];

/** Every hook and brief that a graph may name. */
export const REGISTRY: Registry = {
  hooks: merged(STEPS.map(({ hooks }) => hooks)),
  briefs: merged(STEPS.map(({ briefs }) => briefs)),
  jobs: merged(STEPS.map(({ jobs }) => jobs)),
};

function merged<T>(tables: (Record<string, T> | undefined)[]): Record<string, T> {
  const entries = tables.flatMap((table) => Object.entries(table ?? {}));
  const twice = entries.find(([name], index) => entries.findIndex(([other]) => other === name) !== index);
  if (twice) throw new Error(`two steps are named ${twice[0]}`);
  return Object.fromEntries(entries);
}
