// Where a thread's run stands, and what each of its gates still needs. It reads only the stored record.

import type { Run } from '../../schemas/types/run.ts';
import { type Graph, type GraphNode, isSkippable } from '../runtime/graph.ts';
import { isSkipped } from '../runtime/walk.ts';
import { contribution } from './facts.ts';
import type { Contribution } from './record.ts';
import { unwaived } from './record.ts';
import { keyword } from './thread.ts';

export interface Gate {
  node: string;
  state: 'passed' | 'skipped' | 'current' | 'ahead';
  /** For a gate that is still to be passed. */
  needs?: string;
  /** Whose word passed or skipped it. */
  by?: string;
}

const REVIEW = 'a review with no blocking finding';

export function gatesOf(run: Run, graph: Graph): Gate[] {
  const needs: Record<string, string> = {
    'goal-definition': 'an authorized comment with `Goal:` and `Success criteria:`',
    'phase-selection': `an authorized ${keyword('execute')} below the checklist`,
    'context-intake': 'an account of where the work stands',
    'scoped-plan': 'a plan that fits the checkout',
    'plan-approval': 'an authorized `approved` below the plan',
    implementation: 'a change that passes the gates',
    verification: 'passing checks, and each criterion met or waived',
    'reviewer-briefing': 'a briefing that is true of the diff',
    'human-approval': 'an authorized `approved` below the diff, and then the delivery',
  };
  const nodes = [...graph.nodes.values()].filter((node) => node.required || isSkippable(node));
  const record = contribution.find({ run });
  // Work that is sent back must pass the later gates again.
  const here = nodes.findIndex(({ id }) => id === run.node);
  const open = here >= 0 ? here : nodes.findIndex((node) => !isSkipped(run, node) && !hasPassed(run, record, node));
  return nodes.map((node, index): Gate => {
    const { id } = node;
    if (isSkipped(run, node)) return { node: id, state: 'skipped', by: run.skipped.find((one) => one.node === id)?.by };
    if (open < 0 || index < open) {
      return { node: id, state: 'passed', by: (run.decisions[id] as { by?: string } | undefined)?.by };
    }
    return { node: id, state: index === open ? 'current' : 'ahead', needs: needs[id] ?? REVIEW };
  });
}

function hasPassed(run: Run, record: Contribution | undefined, { id }: GraphNode): boolean {
  const results = record?.results;
  const signs: Record<string, unknown> = {
    'context-intake': record?.context,
    'scoped-plan': record?.plan,
    'plan-approval': record?.feedback.findLast(({ node }) => node === id)?.stance.startsWith('approved') ?? false,
    implementation: results,
    verification: record && results?.evidence && unwaived(record).length === 0,
    'reviewer-briefing': results?.briefing,
    'human-approval': run.node === 'complete',
  };
  return Boolean(signs[id] ?? results?.reviews[id] ?? run.decisions[id]);
}
