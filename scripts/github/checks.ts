import { distinctBy, lastOfEach } from '../lib/collections.ts';
import { awaitsMaintainer, isAgreement } from './check-waits.ts';
import { PAGE_INFO } from './pages.ts';

export type ChecksState = 'passed' | 'failed' | 'pending' | 'awaiting-approval' | 'absent';

/** The last two wait for people, and say nothing of the change. */
export type CheckState = ChecksState | 'unsigned' | 'awaiting-maintainer';

export interface Check {
  name: string;
  description?: string;
  url?: string;
  /** For a job of GitHub Actions, the id under which its log is kept. */
  jobId?: number;
}

export interface Checks {
  /** Checks are also `absent` in the first moments after a push, so give them time to appear. */
  state: ChecksState;
  failed: Check[];
  all: CheckWithState[];
  /** A workflow of GitHub Actions has started, or waits to. */
  hasWorkflow: boolean;
}

export type CheckNode =
  | {
      __typename: 'StatusContext';
      context: string;
      state: string;
      description: string | null;
      targetUrl: string | null;
    }
  | {
      __typename: 'CheckRun';
      databaseId: number | null;
      name: string;
      title: string | null;
      status: string;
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

export interface CheckWithState extends Check {
  state: CheckState;
  /** What GitHub shows, where only the check's words can tell whether it really waits for a person. */
  shown?: 'pending' | 'failed';
}

/** The selection for `statusCheckRollup.contexts`. */
export const CHECK_PAGE = `{
  ${PAGE_INFO}
  nodes {
    __typename
    ... on StatusContext { context state description targetUrl }
    ... on CheckRun {
      databaseId name title status conclusion detailsUrl checkSuite { workflowRun { event workflow { name } } }
    }
  }
}`;

/** A check that was skipped shows nothing, and any ending not listed here is a failure. */
const STATE_OF_ENDING: Record<string, ChecksState> = {
  SUCCESS: 'passed',
  NEUTRAL: 'absent',
  SKIPPED: 'absent',
  PENDING: 'pending',
  EXPECTED: 'pending',
  WAITING: 'awaiting-approval',
};

const WORST_FIRST = ['failed', 'pending', 'awaiting-approval', 'passed'] as const;

export function summariseChecks(nodes: CheckNode[], workflowRuns: WorkflowRun[]): Checks {
  const results = [...latestAttempts(nodes).map(readCheck), ...workflowRuns.map(readWorkflow)];
  if (!results.some(({ state }) => state === 'failed')) results.push(...failedWorkflows(workflowRuns));
  return checksOf(results, workflowRuns.length > 0 || results.some(({ jobId }) => jobId !== undefined));
}

export function checksOf(all: CheckWithState[], hasWorkflow: boolean): Checks {
  return {
    state: WORST_FIRST.find((worst) => all.some(({ state }) => state === worst)) ?? 'absent',
    failed: all.flatMap(({ state, shown, ...check }) => (state === 'failed' ? [check] : [])),
    all,
    hasWorkflow,
  };
}

/** A job that was cancelled or run again stays in the list beside its successor. */
function latestAttempts(nodes: CheckNode[]): CheckNode[] {
  const age = (node: CheckNode): number => (node.__typename === 'CheckRun' && node.databaseId) || 0;
  const identity = (node: CheckNode): string =>
    JSON.stringify(node.__typename === 'CheckRun' ? [node.name, node.checkSuite.workflowRun] : node.context);
  const oldestFirst = nodes.toSorted((one, other) => age(one) - age(other));
  return lastOfEach(oldestFirst, identity);
}

/** Two jobs of one name pass for two attempts, so one can hide the other's failure. REST lists the newest run first. */
function failedWorkflows(workflowRuns: WorkflowRun[]): CheckWithState[] {
  return distinctBy(workflowRuns, ({ name }) => name).flatMap((run) =>
    run.conclusion === 'failure' ? { ...readWorkflow(run), state: 'failed' } : [],
  );
}

function readCheck(node: CheckNode): CheckWithState {
  if (node.__typename === 'StatusContext') {
    const check = { name: node.context, description: node.description ?? undefined, url: node.targetUrl ?? undefined };
    return withState(check, node.state);
  }
  const check = {
    name: node.name,
    description: node.title ?? undefined,
    url: node.detailsUrl ?? undefined,
    jobId: (node.checkSuite.workflowRun && node.databaseId) ?? undefined,
  };
  return withState(check, node.conclusion ?? (node.status === 'WAITING' ? 'WAITING' : 'PENDING'));
}

/** A job of GitHub Actions that has not ended is at work, whatever it is called. */
function withState(check: Check, ending: string): CheckWithState {
  const shown = STATE_OF_ENDING[ending] ?? 'failed';
  const isJob = check.jobId !== undefined;
  if (shown !== 'failed' && (shown !== 'pending' || isJob)) return { ...check, state: shown };
  const state = isAgreement(check) ? 'unsigned' : awaitsMaintainer(check, shown) ? 'awaiting-maintainer' : shown;
  // The model reads a failed job's log anyway.
  return isJob && state === shown ? { ...check, state } : { ...check, state, shown };
}

/** Only what a workflow's jobs cannot tell, because it has started none. */
function readWorkflow({ name, html_url, status, conclusion }: WorkflowRun): CheckWithState {
  const check = { name: name ?? 'workflow', url: html_url };
  const isHeld = conclusion === 'action_required' || status === 'action_required' || status === 'waiting';
  if (isHeld) return { ...check, state: 'awaiting-approval' };
  if (conclusion === 'startup_failure') return { ...check, state: 'failed' };
  return { ...check, state: status === 'completed' ? 'absent' : 'pending' };
}
