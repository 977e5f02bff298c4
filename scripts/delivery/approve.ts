// The one approval. A yes covers the account, the repo, the base, the diff as GitHub will show it, and every word.

import { project } from '../contribution/facts.ts';
import type { Action, Approver } from '../github/outbox/actions.ts';
import { needsPerson } from '../github/outbox/kinds.ts';
import { digestOf } from '../lib/digest.ts';
import { codeSpan } from '../lib/markdown.ts';
import { type OptionalProse, ours, prose } from '../lib/prose.ts';
import { bullets, clip, joinBlocks } from '../lib/text.ts';
import { approvalOf, askPerson, awaitEdit } from '../runtime/consent.ts';
import { type HookResult, pass, type Step } from '../runtime/hook.ts';
import { baseOf, startOf } from './base.ts';
import type { Flow } from './flow.ts';
import { leaksIn, partlySent } from './outbox.ts';
import { notices, type PreflightOutcome, preflight } from './preflight.ts';

const MAX_NOTICE_LENGTH = 400;

/** Passes once what the flow would send has a yes. Until then the run waits with a question. */
export async function seekApproval<A extends Action[], Outcome extends string = never>(
  step: Step,
  flow: Flow<A, Outcome>,
): Promise<HookResult<Outcome | PreflightOutcome>> {
  const { run } = step;
  if (await partlySent(step)) return pass();
  // A question that still stands needs no request, since the preflight runs again before anything is sent.
  const asked = run.question && (await proposalFor(step, flow, 'person'));
  if (asked && digestOf(asked.subject) === run.question?.digest) return ask(step, flow, asked);

  const halt = (await preflight(step)) ?? (await flow.recheck?.(step));
  if (halt) return halt;
  const approver = await flow.approver(step);
  // Once the person has been asked, their setting does not answer for them.
  const isPersons = approver === 'person' || notices.find(step)?.length || (approver === 'setting' && run.question);
  const unattended = isPersons ? undefined : await proposalFor(step, flow, approver);
  if (!unattended || unattended.actions.some(needsPerson) || (await leakFault(step, unattended.actions))) {
    return ask(step, flow, await proposalFor(step, flow, 'person'));
  }
  run.approval = { digest: digestOf(unattended.subject), by: approver, at: step.now().toISOString() };
  return pass();
}

interface Proposal<A> {
  actions: A;
  /** All that a yes is bound to. */
  subject: unknown;
}

export async function proposalFor<A extends Action[]>(
  step: Step,
  flow: Flow<A, string>,
  approver: Approver,
): Promise<Proposal<A>> {
  const actions = await flow.actions(step, approver);
  const { viewer, id } = project.of(step);
  const commit = actions.find((action) => action.kind === 'push')?.commit;
  const diff = commit && { base: baseOf(step).branch, start: await startOf(step, commit) };
  return { actions, subject: { account: viewer.login, repo: id, diff, notices: notices.find(step), actions } };
}

async function ask<A extends Action[]>(
  step: Step,
  flow: Flow<A, string>,
  { actions, subject }: Proposal<A>,
): Promise<HookResult> {
  if (approvalOf(step, subject)) return pass();
  const { reason, summary, page, draft, fault } = await flow.preview(step, actions);
  const news = [...whyThisBase(step, actions), ...(notices.find(step) ?? [])];
  const preview = joinBlocks(page.trimEnd(), news.length > 0 && `## Also know this\n\n${bullets(news)}`);
  const obstacle = fault || (await leakFault(step, actions));
  if (obstacle) return awaitEdit(step, obstacle, { draft, preview });
  const lines = [summary, ...news.map((notice) => clip(notice, MAX_NOTICE_LENGTH))];
  return askPerson(step, { subject, reason, summary: lines.join('\n'), preview, draft });
}

function whyThisBase(step: Step, actions: Action[]): string[] {
  const { branch, reason } = baseOf(step);
  const isOpening = actions.some(({ kind }) => kind === 'open-pull-request');
  return isOpening && reason ? [`It goes against ${codeSpan(branch)}. ${reason}`] : [];
}

async function leakFault(step: Step, actions: Action[]): Promise<OptionalProse> {
  const [leak] = await leaksIn(step, actions);
  return leak && prose`This would publish ${ours(leak.what)}. The person must take that out.`;
}
