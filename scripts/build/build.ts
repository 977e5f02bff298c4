import type { ChangeAnswer } from '../../schemas/types/answers/change.ts';
import { includeIgnored } from '../checks/checkout.ts';
import { ownCommit } from '../contribution/commits.ts';
import { aboutCheckout, absolutePathFault, changeOf, checkoutOf, personOf } from '../contribution/context.ts';
import { PREPARED, plan, policy, statement, work } from '../contribution/facts.ts';
import { ownWork } from '../contribution/own.ts';
import { aboutHint, planFirst } from '../contribution/steering.ts';
import { leaksIn } from '../delivery/outbox.ts';
import { commitReferenceFaults } from '../delivery/references.ts';
import { gate } from '../exec/gate/gate.ts';
import type { Change } from '../git/change.ts';
import { commitOf } from '../git/git.ts';
import { aboutCards } from '../lessons/for-run.ts';
import {
  list,
  type OptionalProse,
  ours,
  type Prose,
  paragraphs,
  present,
  prose,
  quote,
  quoteCode,
  section,
} from '../lib/prose.ts';
import { commitMessageFaults } from '../policy/enforce.ts';
import { aboutCommands } from '../prepare/recipe/briefs.ts';
import { fact } from '../runtime/fact.ts';
import { block, brief, type HookResult, hook, pass, type Reader, type Step } from '../runtime/hook.ts';
import { unseen } from '../runtime/seen.ts';
import { readAllowlist } from '../state/allowlist.ts';
import { aboutCallers, aboutConventions, aboutHistory, aboutIssue, aboutPlan } from './background.ts';
import { commitMessageOf } from './commit.ts';
import { findDrift } from './drift/drift.ts';
import { aboutGenerated, handEditFault } from './generated.ts';

/** The last commit that the gate let through. */
const gated = fact<string>('gated_commit');
/** What it holds against an edit that no builder submitted, ready for a brief. */
const gateFaults = fact<string>('gate_faults');

export const hooks = {
  'take-change': hook(takeChange, { answer: 'change', gives: [statement] }),
  'gate-change': hook(gateChange, { needs: [...PREPARED, statement] }),
  'regate-change': hook(regateChange, {
    needs: [...PREPARED, statement],
    gives: { ungated: [gateFaults] },
    outcomes: ['done', 'ungated'],
  }),
};

export const briefs = {
  build: brief(buildBrief, { needs: [...PREPARED] }),
  'build-early': brief(earlyBuildBrief),
  'gate-faults': brief(gateFaultsBrief, { needs: [...PREPARED, gateFaults] }),
};

function buildBrief(step: Step, reader: Reader): Prose {
  return paragraphs(
    prose`Carry out the plan in the checkout.`,
    builderBackground(step, reader),
    !reader.isNew && standards(step),
  );
}

function earlyBuildBrief(step: Step): OptionalProse {
  return !planFirst.find(step) && prose`Make the change in the checkout too, and answer for it as "build".`;
}

/** What a builder that has not followed the run needs before its task makes sense. */
export function builderBackground(step: Step, reader: Reader): OptionalProse {
  return (
    reader.isNew &&
    paragraphs(
      aboutCheckout(step),
      aboutIssue(step),
      aboutHint(step),
      aboutPlan(step),
      aboutHistory(step, reader),
      ...unseen(step, aboutCommands(step), aboutConventions(step)),
      standards(step),
    )
  );
}

function standards(step: Step): Prose {
  const planned = plan.find(step)?.files.map(({ path }) => path);
  return paragraphs(
    ...unseen(step, aboutCards(step, planned), aboutGenerated(step, planned ?? []), aboutCallers(step)),
  );
}

async function takeChange(step: Step<ChangeAnswer>): Promise<HookResult> {
  const { answer } = step;
  const earlier = statement.find(step);
  const subject = answer.subject ?? earlier?.subject;
  const test = answer.test ?? (answer.untestable ? undefined : earlier?.test);
  const untestable = test ? undefined : (answer.untestable ?? earlier?.untestable);
  if (!subject?.trim()) return block(prose`Give the commit's subject.`);
  if (!test && !untestable) return block(prose`Give test, or say in untestable why no test can show the change.`);
  const lines = test ? [...(test.prepare ?? []), test.command] : [];
  const pathFault = absolutePathFault(step, lines);
  if (pathFault) return block(pathFault);
  const allowlist = readAllowlist(step.repo);
  for (const command of lines) {
    const result = gate(command, allowlist);
    if (!result.ok) return block(prose`A test command cannot run:${quoteCode(`${command}\n${result.reason}`)}`);
  }
  await includeIgnored(checkoutOf(step), [...(answer.ignored_files ?? []), ...(answer.test?.files ?? [])]);
  const { body = earlier?.body, limits = earlier?.limits, changed_tests = earlier?.changed_tests, declined } = answer;
  statement.set(step, { subject, body, test, untestable, declined, limits, changed_tests });
  return pass();
}

/** What can be told without running anything. */
async function gateChange(step: Step): Promise<HookResult> {
  const change = await changeOf(step);
  if (change.files.length === 0) return block(prose`Nothing has changed in the checkout. Make the change, or stop.`);
  const faults = await changeFaults(step, change);
  if (faults.length > 0) return block(...faults);
  gated.set(step, change.head);
  return pass();
}

/** The checkout can be edited at any node, by the model or the person. Such an edit meets the same gate. */
async function regateChange(step: Step): Promise<HookResult<'ungated'>> {
  if (gated.find(step) === (await commitOf(checkoutOf(step)))) return pass();
  const result = await gateChange(step);
  if (result.kind !== 'block') return pass();
  gateFaults.set(step, String(list(result.faults)));
  return pass('ungated');
}

function gateFaultsBrief(step: Step, reader: Reader): Prose {
  return paragraphs(
    builderBackground(step, reader),
    section('The checkout was edited, and cannot be published as it is', ours(gateFaults.of(step))),
    prose`The edit may be the person's, so keep what you can of it. Then submit. Keys that you leave out keep \
      their values.`,
  );
}

export async function changeFaults(step: Step, change: Change, kind = plan.find(step)?.kind): Promise<Prose[]> {
  const message = commitMessageOf(step, await personOf(step));
  const drift = await findDrift({ checkout: checkoutOf(step), change, message, kind });
  return present([
    handEditFault(step, change),
    repeatedSubjectFault(step, change, message),
    ...drift.faults,
    ...commitMessageFaults(policy.of(step), message).map(ours),
    ...commitReferenceFaults(message, step.run.issue?.number),
    ...(await leakFaults(step, change)),
  ]);
}

function repeatedSubjectFault(step: Step, { head }: Change, message: string): OptionalProse {
  const isRepeated =
    head === ownCommit.find(step) && ownWork.find(step)?.subjects.includes(message.split('\n')[0] ?? '');
  return isRepeated && prose`A commit of its own goes on top of the person's. Give a subject for that one alone.`;
}

/** The outbox would refuse these at the very end. Now they can still be fixed. */
async function leakFaults(step: Step, { head }: Change): Promise<Prose[]> {
  const push = { kind: 'push', key: 'trial', repo: step.repo, branch: work.of(step).branch, commit: head } as const;
  const leaks = await leaksIn(step, [push]);
  return leaks.map(({ what, place }) => prose`The change would publish ${ours(what)}. Take it out of:${quote(place)}`);
}
