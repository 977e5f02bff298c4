// A blocking finding's probe is run again on each later commit, so that no fix is taken on the builder's word.

import { statement } from '../contribution/facts.ts';
import { lastOfEach } from '../lib/collections.ts';
import type { OptionalProse, Prose } from '../lib/prose.ts';
import { paragraphs, prose, quote, section } from '../lib/prose.ts';
import { failsOnHead } from '../review/probe.ts';
import { command } from '../runtime/commands.ts';
import type { HookResult, Step } from '../runtime/hook.ts';
import { sendBack } from './ending.ts';
import { contribution } from './facts.ts';

export interface BlockingFinding {
  point: string;
  probe?: string;
}

export interface ProbedFinding {
  probe: string;
  /** The finding, in public words. */
  point: string;
  fails: boolean;
  /** The builder has declined it or been told that it still fails, so a reviewer decides. */
  isLeftToReviewer?: boolean;
}

export function trackProbe(step: Step, probe: string, point: string): void {
  const record = contribution.of(step);
  record.probed = lastOfEach([...(record.probed ?? []), { probe, point, fails: true }], (one) => one.probe);
}

/** Gives the findings that go back to the builder, which each does once before a review is spent on it. */
export async function rerunProbes(step: Step): Promise<ProbedFinding[]> {
  const record = contribution.of(step);
  const probed: ProbedFinding[] = [];
  const unfixed: ProbedFinding[] = [];
  for (const finding of record.probed ?? []) {
    const fails = await failsOnHead(step, finding.probe);
    // One that can no longer run shows nothing either way.
    if (fails === undefined) continue;
    if (fails && !finding.isLeftToReviewer && !statement.of(step).declined?.length) unfixed.push(finding);
    probed.push({ ...finding, fails, isLeftToReviewer: fails });
  }
  record.probed = probed;
  return unfixed;
}

export function sendBackFindings(step: Step, task: Prose, findings: BlockingFinding[]): HookResult<'failed' | 'stop'> {
  const points = findings.map(({ point }) => point);
  const details = paragraphs(task, ...findings.map((finding) => describeFinding(step, finding)));
  return sendBack(step, 'failed', points, details);
}

function describeFinding({ run }: Step, { point, probe }: BlockingFinding): Prose {
  return prose`${quote(point)}${probe !== undefined && prose`${command('probe', run, '--again', probe)} shows it.`}`;
}

export function aboutEarlierProbes(step: Step): OptionalProse {
  const { probed = [] } = contribution.of(step);
  const rows = probed.map(
    ({ probe, point, fails }) => `Probe ${probe} ${fails ? 'still fails' : 'now passes'}. ${point}`,
  );
  return section('Earlier findings, probed again on this commit', rows.length > 0 && quote(rows.join('\n'), 8000));
}
