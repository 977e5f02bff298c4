// Checks belong to a commit, so a push leaves a pull request without any.
import type { Check, CheckRun, PullRequest, Repository, StatusContext, WorkflowRun } from './model.ts';
import type { World } from './world.ts';

/** A pull request stands for its head. */
export type Checked = PullRequest | { repository: Repository; headRefOid: string };

export interface Job {
  name?: string;
  /** Such as `SUCCESS`, `FAILURE` or `CANCELLED`. Null while it runs. */
  conclusion?: string | null;
  log?: string;
  workflow?: string;
}

export interface Status {
  context: string;
  state: 'SUCCESS' | 'FAILURE' | 'ERROR' | 'PENDING' | 'EXPECTED';
  description?: string;
  targetUrl?: string;
}

/** Sets a job of GitHub Actions. One that had ended stays in the list beside its new attempt. */
export function setCheck(world: World, checked: Checked, job: Job = {}): CheckRun {
  const { name = 'test', conclusion = 'SUCCESS', log = '', workflow = 'CI' } = job;
  const workflowRun = Object.assign(workflowRunOf(world, checked, workflow), { awaitsApproval: false });
  const running = jobsOf(checked.repository, workflowRun).find((other) => other.name === name && !other.conclusion);
  if (running) return Object.assign(running, { conclusion, log });
  const check = world.add<CheckRun>('CheckRun', (id) => ({
    oid: checked.headRefOid,
    name,
    conclusion,
    log,
    detailsUrl: `${workflowRun.url}/job/${id}`,
    checkSuite: { workflowRun },
  }));
  checked.repository.checks.push(check);
  return check;
}

/** Sets the status of a service other than GitHub Actions. */
export function setStatus(world: World, { repository, headRefOid: oid }: Checked, status: Status): void {
  const isReplaced = (check: Check): boolean =>
    check.oid === oid && 'context' in check && check.context === status.context;
  const { description = null, targetUrl = null } = status;
  repository.checks = [
    ...repository.checks.filter((check) => !isReplaced(check)),
    world.add<StatusContext>('StatusContext', () => ({ oid, ...status, description, targetUrl })),
  ];
}

/** A workflow that starts no job until a maintainer lets it, which `setCheck` does. */
export function awaitApproval(world: World, checked: Checked, workflow = 'CI'): void {
  workflowRunOf(world, checked, workflow).awaitsApproval = true;
}

export function checksOf({ checks }: Repository, oid: string): Check[] {
  return checks.filter((check) => check.oid === oid);
}

export function jobsOf({ checks }: Repository, run: WorkflowRun): CheckRun[] {
  return checks.filter((check): check is CheckRun => 'checkSuite' in check && check.checkSuite.workflowRun === run);
}

export function nameOfCheck(check: Check): string {
  return 'context' in check ? check.context : check.name;
}

export function stateOfCheck(check: Check): string {
  return 'context' in check ? check.state : (check.conclusion ?? 'PENDING');
}

export function overallState(checks: Check[]): 'FAILURE' | 'PENDING' | 'SUCCESS' {
  const states = [...new Map(checks.map((check) => [nameOfCheck(check), stateOfCheck(check)])).values()];
  if (states.some((state) => !/^(?:SUCCESS|NEUTRAL|SKIPPED|PENDING|EXPECTED)$/.test(state))) return 'FAILURE';
  return states.includes('PENDING') || states.includes('EXPECTED') ? 'PENDING' : 'SUCCESS';
}

function workflowRunOf(world: World, { repository, headRefOid: oid }: Checked, name: string): WorkflowRun {
  const existing = repository.workflowRuns.find((run) => run.oid === oid && run.workflow.name === name);
  if (existing) return existing;
  const run = world.add<WorkflowRun>('WorkflowRun', (id) => ({
    oid,
    url: `${world.url}/${repository.nameWithOwner}/actions/runs/${id}`,
    event: 'pull_request',
    workflow: { name },
    awaitsApproval: false,
  }));
  repository.workflowRuns.push(run);
  return run;
}
