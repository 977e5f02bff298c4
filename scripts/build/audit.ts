import type { ImpactAnswer } from '../../schemas/types/answers/impact.ts';
import { aboutCheckout, changeOf, checkoutOf, writerOf } from '../contribution/context.ts';
import { concerns, plan, work } from '../contribution/facts.ts';
import { isTestPath } from '../languages/paths.ts';
import { type Prose, paragraphs, prose, quote } from '../lib/prose.ts';
import { forgetEarlyAnswer } from '../runtime/early-answers.ts';
import { fact } from '../runtime/fact.ts';
import { block, brief, type HookResult, hook, pass, type Reader, type Step, stop } from '../runtime/hook.ts';
import { recordMistake } from '../state/mistakes.ts';
import { writeState } from '../state/state.ts';
import { aboutPlan } from './background.ts';
import { addedLines, readEdits } from './drift/edits.ts';
import { describeCallers, impactFaults, settleImpact } from './impact/audit.ts';
import { type Call, type Callers, findCallers } from './impact/callers.ts';
import { changedSignatures } from './impact/signatures.ts';

export const underAudit = fact<Callers[]>('under_audit');
export const audited = fact<string[]>('audited');

export const hooks = {
  'list-planned-callers': hook(listPlanned, { needs: [plan], gives: [underAudit], outcomes: ['done', 'unneeded'] }),
  'list-affected-callers': hook(listAffected, { needs: [work], gives: [underAudit], outcomes: ['done', 'unneeded'] }),
  'settle-audit': hook(settleAudit, {
    answer: 'impact',
    needs: [underAudit],
    drops: [underAudit],
    outcomes: ['done', 'stop'],
  }),
};

export const briefs = { audit: brief(auditBrief, { needs: [underAudit] }) };

async function listPlanned(step: Step): Promise<HookResult<'unneeded'>> {
  const shared = plan.of(step).shared_functions ?? [];
  const found = shared.map(({ name, path }) => findCallers(checkoutOf(step), { name, file: path }));
  return openAudit(step, await Promise.all(found));
}

/** Catches a changed signature that the plan did not mention. A call that the change wrote is the reviewer's. */
async function listAffected(step: Step): Promise<HookResult<'unneeded'>> {
  const change = await changeOf(step);
  const found = await changedSignatures(checkoutOf(step), change);
  const edits = found.length > 0 ? await readEdits(checkoutOf(step), change) : [];
  const written = new Set(edits.flatMap((edit) => addedLines(edit).map(({ line }) => `${edit.path}:${line}`)));
  return openAudit(
    step,
    keeping(found, ({ file, line }) => !written.has(`${file}:${line}`)),
  );
}

function keeping(found: Callers[], isKept: (call: Call) => boolean): Callers[] {
  return found.map((one) => ({ ...one, calls: one.calls.filter(isKept) })).filter(({ calls }) => calls.length > 0);
}

/** Tests are left out, since running them tells more than reading them. */
export function openAudit(step: Step, found: Callers[]): HookResult<'unneeded'> {
  const unaudited = found.filter((one) => !audited.find(step)?.includes(keyOf(one)));
  const callers = keeping(unaudited, ({ file }) => !isTestPath(file));
  if (callers.length === 0) return pass('unneeded');
  underAudit.set(step, callers);
  return pass();
}

function keyOf({ target }: Callers): string {
  return `${target.file}:${target.name}`;
}

export function auditBrief(step: Step, { isNew }: Reader): Prose {
  return paragraphs(isNew && aboutCheckout(step), isNew && aboutPlan(step), describeCallers(underAudit.of(step)));
}

function settleAudit(step: Step<ImpactAnswer>): HookResult<'stop'> {
  const { repo, answer } = step;
  const callers = underAudit.of(step);
  const faults = impactFaults(answer, callers);
  if (faults.length > 0) return block(...faults);
  const writer = writerOf(step, 'builder');
  const { concerns: found, ...graph } = settleImpact({
    repo,
    issue: step.run.issue?.number ?? null,
    callers,
    answer,
    now: writer.now,
  });
  writeState('caller_graph.json', graph, writer);
  underAudit.clear(step);
  if (graph.verdict === 'block') {
    recordMistake({ tag: 'builder:impact_audit', message: found.join('\n') }, writer);
    return stop(step, 'impact_audit_blocked', prose`The change would break callers:${quote(found.join('\n'))}`);
  }
  audited.set(step, [...(audited.find(step) ?? []), ...callers.map(keyOf)]);
  concerns.set(step, [...(concerns.find(step) ?? []), ...found]);
  // A change that came with the plan was made without these in mind.
  if (found.length > 0) forgetEarlyAnswer(step.run, 'build');
  return pass();
}

/** For a preview. The builder has seen these since, so they may have been dealt with. */
export function auditNotes(step: Step): string[] {
  return (concerns.find(step) ?? []).map((concern) => `The audit of callers had noted: ${concern}`);
}
