// The steps of a repo's pull request workflows, as they are written. What they mean is for the model to say.
import { parse } from 'yaml';
import type { RemoteCheck } from '../../../schemas/types/ci_commands.ts';
import type { Checkout } from '../../git/checkout.ts';
import { messageOf } from '../../lib/errors.ts';
import { clip } from '../../lib/text.ts';

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;
const MAX_WORKFLOW_LENGTH = 512 * 1024;
const MAX_STEP_LENGTH = 240;
const MAY_GUARD_PULL_REQUESTS = /\b(?:pull_request|merge_group|push|workflow_call)\b/;
const OTHER_SYSTEM = /^(?:windows|macos)/i;
/** They say nothing about how the project is checked. */
const HOUSEKEEPING = /^actions\/(?:checkout|cache|upload-artifact)\b|^(?:codecov|coverallsapp|step-security)\//;

type Mapping = Record<string, unknown>;

export interface Job {
  workflow: string;
  id: string;
  job: Mapping;
  steps: Mapping[];
}

export interface Workflows {
  paths: string[];
  jobs: Job[];
  unread: RemoteCheck[];
}

export function readWorkflows(checkout: Checkout): Workflows {
  const paths = checkout.paths.filter((path) => WORKFLOW.test(path));
  const found: Workflows = { paths, jobs: [], unread: [] };
  for (const workflow of paths) {
    const document = parseWorkflow(checkout.read(workflow));
    if (typeof document === 'string') {
      found.unread.push({ name: workflow, reason: document, source: workflow });
      continue;
    }
    for (const [id, value] of Object.entries(mapping(document.jobs))) {
      const job = mapping(value);
      const steps = Array.isArray(job.steps) ? job.steps.map(mapping) : [];
      const env = { ...mapping(document.env), ...mapping(job.env) };
      const defaults = job.defaults ?? document.defaults;
      found.jobs.push({ workflow, id, job: { ...job, env, defaults }, steps });
    }
  }
  const onLinux = found.jobs.filter(({ job }) => !OTHER_SYSTEM.test(`${job['runs-on']}`));
  return onLinux.length > 0 ? { ...found, jobs: onLinux } : found;
}

/** Gives the reason where there is nothing to read. */
function parseWorkflow(text: string | undefined): Mapping | string {
  const notOnPullRequests = "It does not run on a pull request's code.";
  if (text === undefined) return 'It is missing, or is a link.';
  if (text.length > MAX_WORKFLOW_LENGTH) return 'It is larger than 512 KB.';
  // Parsing is most of the time that inspecting takes, so a workflow that cannot matter is spared it.
  if (!MAY_GUARD_PULL_REQUESTS.test(text)) return notOnPullRequests;
  try {
    // JSON has no cycles, which YAML's aliases could otherwise make.
    const json = JSON.stringify(parse(text, { merge: true, uniqueKeys: false, logLevel: 'error' }) ?? null);
    const document = mapping(JSON.parse(json));
    return guardsPullRequests(document.on) ? document : notOnPullRequests;
  } catch (error) {
    return `It is not valid YAML: ${messageOf(error).split('\n')[0]?.replace(/:$/, '')}.`;
  }
}

function guardsPullRequests(on: unknown): boolean {
  const events = [on, Object.keys(mapping(on))].flat();
  if (['pull_request', 'merge_group', 'workflow_call'].some((event) => events.includes(event))) return true;
  // A workflow for every push runs on the contributor's branch, and its result shows on the pull request.
  const { branches, tags } = mapping(mapping(on).push);
  return events.includes('push') && (branches ? [branches].flat().some((glob) => /^\*+$/.test(`${glob}`)) : !tags);
}

export function folderOf({ job }: Job, step: Mapping): unknown {
  return step['working-directory'] ?? mapping(mapping(job.defaults).run)['working-directory'];
}

/** The jobs in few words, those that seem to test first. A line that an earlier job has too is left out. */
export function outlineOf(jobs: readonly Job[]): string {
  const seen = new Set<string>();
  const isNew = (line: string): boolean => line !== '' && !seen.has(line) && Boolean(seen.add(line));
  const rank = ({ id, workflow }: Job): number =>
    [/test/i.test(id), /\/(?:ci|tests?|main)\./i.test(workflow)].filter(Boolean).length;
  return jobs
    .toSorted((one, other) => rank(other) - rank(one))
    .flatMap((one) => {
      const { strategy, services, env, uses } = one.job;
      const lines = [
        settingsOf({ uses, matrix: mapping(strategy).matrix, services, env }),
        ...one.steps.map((step) => lineOf(step, folderOf(one, step))),
      ].filter(isNew);
      const name = `${one.workflow.split('/').at(-1)}, ${one.id}:`;
      return lines.length > 0 ? [name, ...lines.map((line) => `  ${clip(line, MAX_STEP_LENGTH)}`)] : [];
    })
    .join('\n');
}

function lineOf({ run, uses, env, with: inputs }: Mapping, folder: unknown): string {
  if (HOUSEKEEPING.test(`${uses}`) || (run ?? uses) === undefined) return '';
  const action = run !== undefined ? `${run}`.trim().replaceAll('\n', '\n    ') : `uses ${`${uses}`.split('@')[0]}`;
  return `${action} ${settingsOf({ with: inputs, env, in: folder })}`.trim();
}

function settingsOf(settings: Mapping): string {
  const given = Object.entries(settings).filter(([, value]) => value && Object.keys(value).length > 0);
  return given.length > 0 ? JSON.stringify(Object.fromEntries(given)).replaceAll('"', '') : '';
}

function mapping(value: unknown): Mapping {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Mapping) : {};
}
