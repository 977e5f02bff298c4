// The lists that both views lead with: one titled row for each thing, and its detail.

import { type NextStep, TURN_NAMES } from '../follow/account.ts';
import { printTarget, tryParseTarget } from '../lib/repo.ts';
import { conjoined, oneLine, splitLines } from '../lib/text.ts';
import { describeCost } from '../state/cost.ts';
import type { Dashboard } from './dashboard.ts';
import type { LatestEnding } from './history.ts';
import * as words from './words.ts';
import type { Need, OpenPullRequest, Work } from './work.ts';

export interface Row {
  label: string;
  tone: 'plain' | 'good' | 'warning' | 'error';
  subject: string;
  url?: string | null;
  title?: string | null;
  /** A few words beside the title. */
  aside: string[];
  /** Why it stands there, line by line. */
  reason: string[];
  /** How the work on it went. */
  facts: string[];
  steps: NextStep[];
  work?: Work;
}

const NEEDS: Record<Need['kind'], string> = {
  approval: 'Approve',
  error: 'Error',
  decision: TURN_NAMES.you,
  stalled: TURN_NAMES.you,
};

const TONES: Partial<Record<LatestEnding['outcome'], Row['tone']>> = {
  merged: 'good',
  closed_no_merge: 'error',
  abandoned: 'error',
  suspicious_halt: 'error',
};

export function leadingRows(dashboard: Dashboard): Record<'needs' | 'pullRequests' | 'underWay' | 'ended', Row[]> {
  const { needs, damaged, pull_requests, runs, outcomes, generated_at } = dashboard;
  const now = new Date(generated_at);
  const byId = new Map(runs.map((work) => [work.id, work]));
  const withWork = (row: Row, id: string | null): Row => {
    const work = id === null ? undefined : byId.get(id);
    return work ? { ...row, work, facts: factsOf(work) } : row;
  };
  const open = new Set(pull_requests.map(({ url }) => url));
  return {
    needs: [...needs.map((need) => withWork(ofNeed(need), need.run)), ...damaged.map(ofDamage)],
    pullRequests: pull_requests.map((one) => withWork(ofPullRequest(one, now), one.run)),
    underWay: runs.filter(({ need, pull_request }) => !need && !pull_request).map((work) => ofWork(work, now)),
    ended: outcomes.latest.filter(({ pr_url }) => !open.has(pr_url ?? '')).map((ending) => ofEnding(ending, now)),
  };
}

function ofNeed({ kind, state, repo, issue, pull_request, title, reason, steps }: Need): Row {
  const { number, url } = pull_request ?? issue ?? {};
  const ending = state === 'merged' || state === 'closed';
  return {
    label: ending ? words.outcomeName(state === 'merged' ? state : 'closed_no_merge') : NEEDS[kind],
    tone: kind === 'error' ? 'error' : 'warning',
    subject: printTarget(repo, number),
    url,
    title,
    aside: [],
    reason: linesOf(reason),
    facts: [],
    steps,
  };
}

function ofDamage({ file, fault }: Dashboard['damaged'][number]): Row {
  const reason = [`${fault}. What could not be read is left out.`];
  return {
    label: 'Damaged',
    tone: 'error',
    subject: file,
    aside: [],
    reason,
    facts: [],
    steps: [words.fixingDamage()],
  };
}

function ofPullRequest(pullRequest: OpenPullRequest, now: Date): Row {
  const { repo, number, url, title, turn, state, is_followed, reason, steps, updated_at } = pullRequest;
  return {
    label: turn && (is_followed || turn === 'you') ? TURN_NAMES[turn] : 'Open',
    tone: turn === 'you' ? 'warning' : 'plain',
    subject: printTarget(repo, number),
    url,
    title,
    aside: [
      ...(state === 'draft' ? ['draft'] : []),
      ...(is_followed && updated_at ? [words.ago(updated_at, now)] : ['not followed']),
    ],
    reason: linesOf(reason),
    facts: [],
    steps,
  };
}

function ofWork(work: Work, now: Date): Row {
  const { repo, issue, turn, reason, updated_at } = work;
  return {
    label: TURN_NAMES[turn ?? 'superhuman'],
    tone: 'plain',
    subject: printTarget(repo, issue?.number),
    url: issue?.url,
    title: issue?.title,
    aside: updated_at ? [words.ago(updated_at, now)] : [],
    reason: linesOf(reason),
    facts: factsOf(work),
    steps: [],
    work,
  };
}

function ofEnding(ending: LatestEnding, now: Date): Row {
  const { repo, outcome, pr_url, issue, reason, closed_at } = ending;
  return {
    label: words.outcomeName(outcome),
    tone: TONES[outcome] ?? 'plain',
    subject: printTarget(repo, tryParseTarget(pr_url ?? '')?.number ?? issue?.number),
    url: pr_url ?? issue?.url,
    title: issue?.title,
    aside: [words.ago(closed_at, now)],
    reason: linesOf(reason),
    facts: factsOf(ending),
    steps: [],
  };
}

function factsOf({ scores, caps, weak, cost }: Pick<Work, 'scores' | 'caps' | 'weak' | 'cost'>): string[] {
  const marks = weak.map(({ dimension, mark }) => `${dimension.replace('_', ' ')} ${mark}`);
  return [
    scores.length > 0 && `Score: ${scores.map(({ final }) => final).join(' → ')} of 100.`,
    caps.length > 0 && `Held down by ${conjoined(caps.map(words.capName))}.`,
    marks.length > 0 && `Weakest, out of 10: ${marks.join(', ')}.`,
    cost && `It took ${describeCost(cost)}.`,
  ].filter((fact) => typeof fact === 'string');
}

function linesOf(text: string): string[] {
  return splitLines(text).map(oneLine).filter(Boolean);
}
