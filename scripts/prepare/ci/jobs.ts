import { posix } from 'node:path';
import type { Checkout } from '../../git/checkout.ts';
import { Budget } from './budget.ts';
import { expand, holds, resolve, type Scope } from './expressions.ts';
import { dig, type Mapping, mapping, mapValues } from './loose.ts';
import { variantsOf } from './matrix.ts';
import {
  expandAll,
  type Found,
  followSteps,
  inputsFor,
  type Surroundings,
  whyNeedsSecret,
  whyNotCalled,
  whySkipped,
} from './steps.ts';
import { whyNotTriggered, workflowPaths, yamlReader } from './workflow-files.ts';

const RUNNERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'macOS', win32: 'Windows' };

/** One variant of a job. A workflow that gives no jobs is one too, whose only finding says why. */
export interface Job {
  workflow: string;
  id: string;
  found: Found[];
}

interface Walk extends Pick<Surroundings, 'readYaml' | 'admit' | 'callers' | 'obstacle'> {
  workflow: string;
  inputs: Mapping;
  localOs: string;
  called: Set<string>;
}

/** Every job that a pull request would start, with matrices, local actions and reusable workflows unfolded. */
export function readJobs(checkout: Checkout, platform: NodeJS.Platform): Job[] {
  const budget = new Budget();
  const walk = {
    readYaml: yamlReader(checkout),
    admit: (text: string, env: object) => budget.admit(text, env),
    callers: [],
    inputs: {},
    localOs: RUNNERS[platform] ?? 'Linux',
    called: new Set<string>(),
  };
  const unused: Job[] = [];
  const jobs = workflowPaths(checkout).flatMap((workflow) => {
    const { document, fault } = walk.readYaml(workflow);
    const obstacle = document ? whyNotTriggered(document) : fault;
    if (document && !obstacle) return followWorkflow(document, { ...walk, workflow });
    unused.push(refused(workflow, '', workflow, obstacle));
    return [];
  });
  if (budget.isSpent)
    jobs.push(
      refused('', '', '.github/workflows', 'The workflows unfold into too many steps, so only the first were read.'),
    );
  return [...jobs, ...unused.filter(({ workflow }) => !walk.called.has(workflow))];
}

function followWorkflow(document: Mapping, walk: Walk): Job[] {
  const outer: Scope = { matrix: {}, inputs: walk.inputs, env: {}, runner: { os: 'Linux', arch: 'X64' } };
  const env = expandAll(document.env, outer);
  return Object.entries(mapValues(document.jobs, mapping)).flatMap(([id, job]) => {
    const obstacle = walk.obstacle ?? (holds(job.if, outer) === false ? whySkipped(job.if) : whyJobIsRemote(job));
    const variants = variantsOf(dig(job, 'strategy', 'matrix'), outer);
    const systems = new Set(variants.map((matrix) => runnerOs(job['runs-on'], { ...outer, matrix, env })));
    // A job that runs alike on Windows and macOS is portable, and its Mac variant is the nearer to Linux.
    const localOs = systems.size > 1 && !systems.has('Linux') ? 'macOS' : walk.localOs;
    const setAside = new Set<object>();
    return variants.flatMap((matrix) => {
      if (!walk.admit(JSON.stringify(job.env ?? job.with ?? ''), env)) return [];
      const scope = { ...outer, matrix, env };
      if (job.uses !== undefined) return followCall(id, job, scope, { ...walk, obstacle });
      const defaults = { ...mapping(dig(document, 'defaults', 'run')), ...mapping(dig(job, 'defaults', 'run')) };
      const found = followJob(job, scope, defaults, { ...walk, obstacle, localOs, setAside });
      return { workflow: walk.workflow, id, found };
    });
  });
}

function followJob(
  job: Mapping,
  outer: Scope,
  defaults: Mapping,
  walk: Walk & Pick<Surroundings, 'setAside'>,
): Found[] {
  const os = runnerOs(job['runs-on'], outer);
  const own = expandAll(job.env, outer);
  // What CI runs on Linux nearly always runs on a contributor's Mac too. The reverse is seldom true.
  const foreign = os === 'Linux' || os === walk.localOs ? undefined : `It runs only on ${os}.`;
  return followSteps(job.steps, {
    ...walk,
    scope: { ...outer, env: { ...outer.env, ...own }, runner: { ...outer.runner, os } },
    defaults,
    checkedOutAt: { path: '.' },
    obstacle: walk.obstacle ?? foreign ?? whyNeedsSecret(own),
    mayFail: resolve(job['continue-on-error'], outer) === true,
  });
}

function followCall(id: string, job: Mapping, scope: Scope, walk: Walk): Job[] {
  const uses = expand(job.uses, scope);
  const refuse = (obstacle?: string): Job[] => [refused(walk.workflow, id, uses, obstacle)];
  if (!uses.startsWith('./')) return refuse('It is a workflow of another repo.');
  const workflow = posix.normalize(uses);
  const endless = whyNotCalled(workflow, walk.callers);
  if (endless) return refuse(endless);
  const { document, fault } = walk.readYaml(workflow);
  if (!document) return refuse(fault);
  walk.called.add(workflow);
  const given = mapValues(job.with, (value) => resolve(value, scope));
  const inputs = inputsFor(dig(document, 'on', 'workflow_call', 'inputs'), given, scope);
  return followWorkflow(document, { ...walk, workflow, inputs, callers: [...walk.callers, workflow] });
}

function whyJobIsRemote({ environment, services }: Mapping): string | undefined {
  if (environment) return 'Its job deploys to an environment, or uses its secrets.';
  const names = Object.keys(mapping(services));
  return names.length > 0 ? `Its job needs service containers (${names.join(', ')}).` : undefined;
}

function runnerOs(runsOn: unknown, scope: Scope): string {
  const labels = [dig(runsOn, 'labels') ?? runsOn].flat().map((label) => resolve(label, scope));
  const text = JSON.stringify(labels).replace(/\$\{\{[^}]*\}\}/g, '');
  if (/windows/i.test(text)) return 'Windows';
  return /macos/i.test(text) ? 'macOS' : 'Linux';
}

function refused(workflow: string, id: string, text: string, obstacle: string | undefined): Job {
  return { workflow, id, found: [{ step: {}, label: '', text, cwd: '.', env: {}, obstacle }] };
}
