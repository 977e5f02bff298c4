import { distinctBy } from '../lib/collections.ts';
import { PAGE_INFO } from './pages.ts';

export type ChecksState = 'passed' | 'failed' | 'pending' | 'awaiting-approval' | 'absent';

export interface Check {
  name: string;
  url?: string;
  /** For a job of GitHub Actions, the id under which its log is kept. */
  jobId?: number;
}

export interface Checks {
  /** Checks are also `absent` in the first moments after a push, so give them time to appear. */
  state: ChecksState;
  failed: Check[];
}

export type CheckNode =
  | { __typename: 'StatusContext'; context: string; state: string; targetUrl: string | null }
  | {
      __typename: 'CheckRun';
      databaseId: number | null;
      name: string;
      conclusion: string | null;
      detailsUrl: string | null;
      checkSuite: { workflowRun: { event: string; workflow: { name: string } } | null };
    };

/** As REST lists it under `actions/runs`. */
export interface WorkflowRun {
  name: string | null;
  html_url: string;
  status: string | null;
  conclusion: string | null;
}

type CheckWithState = Check & { state: ChecksState };

/** The selection for `statusCheckRollup.contexts`. */
export const CHECK_PAGE = `{
  ${PAGE_INFO}
  nodes {
    __typename
    ... on StatusContext { context state targetUrl }
    ... on CheckRun { databaseId name conclusion detailsUrl checkSuite { workflowRun { event workflow { name } } } }
  }
}`;

/** A check that was skipped shows nothing, and any ending not listed here is a failure. */
const STATE_OF_ENDING: Record<string, ChecksState> = {
  SUCCESS: 'passed',
  NEUTRAL: 'absent',
  SKIPPED: 'absent',
  PENDING: 'pending',
  EXPECTED: 'pending',
};

const WORST_FIRST = ['failed', 'pending', 'awaiting-approval', 'passed'] as const;

export function summariseChecks(nodes: CheckNode[], workflowRuns: WorkflowRun[]): Checks {
  const results = [...latestAttempts(nodes).map(readCheck), ...workflowRuns.map(readWorkflow)];
  if (!results.some(({ state }) => state === 'failed')) results.push(...failedWorkflows(workflowRuns));
  return {
    state: WORST_FIRST.find((worst) => results.some(({ state }) => state === worst)) ?? 'absent',
    failed: results.flatMap(({ state, ...check }) => (state === 'failed' ? [check] : [])),
  };
}

/** A job that was cancelled or run again stays in the list beside its successor. */
function latestAttempts(nodes: CheckNode[]): CheckNode[] {
  const age = (node: CheckNode): number => (node.__typename === 'CheckRun' && node.databaseId) || 0;
  const identity = (node: CheckNode): string =>
    JSON.stringify(node.__typename === 'CheckRun' ? [node.name, node.checkSuite.workflowRun] : node.context);
  const oldestFirst = nodes.toSorted((one, other) => age(one) - age(other));
  return [...new Map(oldestFirst.map((node) => [identity(node), node])).values()];
}

/** Two jobs of one name pass for two attempts, so one can hide the other's failure. REST lists the newest run first. */
function failedWorkflows(workflowRuns: WorkflowRun[]): CheckWithState[] {
  return distinctBy(workflowRuns, ({ name }) => name).flatMap((run) =>
    run.conclusion === 'failure' ? { ...readWorkflow(run), state: 'failed' } : [],
  );
}

function readCheck(node: CheckNode): CheckWithState {
  if (node.__typename === 'StatusContext') {
    return { name: node.context, url: node.targetUrl ?? undefined, state: STATE_OF_ENDING[node.state] ?? 'failed' };
  }
  return {
    name: node.name,
    url: node.detailsUrl ?? undefined,
    jobId: (node.checkSuite.workflowRun && node.databaseId) ?? undefined,
    state: STATE_OF_ENDING[node.conclusion ?? 'PENDING'] ?? 'failed',
  };
}

/** Only what a workflow's jobs cannot tell, because it has started none. */
function readWorkflow({ name, html_url, status, conclusion }: WorkflowRun): CheckWithState {
  const check = { name: name ?? 'workflow', url: html_url };
  if (conclusion === 'action_required' || status === 'action_required') return { ...check, state: 'awaiting-approval' };
  if (conclusion === 'startup_failure') return { ...check, state: 'failed' };
  return { ...check, state: status === 'completed' ? 'absent' : 'pending' };
}
