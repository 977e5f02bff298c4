import { lstatSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Plan, PlanAnswer } from '../../schemas/types/answers/plan.ts';
import { aboutCheckout, checkoutOf, writerOf } from '../contribution/context.ts';
import { issue, PREPARED, plan } from '../contribution/facts.ts';
import { aboutHint, planFirst } from '../contribution/steering.ts';
import { uncommittedPaths } from '../git/status.ts';
import { aboutCards } from '../lessons/for-run.ts';
import { readPluginFile } from '../lib/plugin.ts';
import { list, ours, type Prose, paragraphs, prose, quote, section } from '../lib/prose.ts';
import type { Repo } from '../lib/repo.ts';
import { bullets, oneLine } from '../lib/text.ts';
import { stopForVulnerability } from '../policy/vulnerability.ts';
import { aboutCommands } from '../prepare/recipe/briefs.ts';
import { halt } from '../prepare/thread.ts';
import { fact } from '../runtime/fact.ts';
import { block, brief, type HookResult, hook, pass, type Reader, type Step, stop } from '../runtime/hook.ts';
import { hasSeen, unseen } from '../runtime/seen.ts';
import { recordMistake } from '../state/mistakes.ts';
import { writeRunFile } from '../state/run-files.ts';
import { writeState } from '../state/state.ts';
import { aboutConventions, aboutGuides, aboutHistory, aboutIssue, aboutPlan, PLAN_FILE } from './background.ts';
import { targetFaults } from './impact/callers.ts';

const OBSTACLES = {
  unclear: 'is not clear enough to fix',
  too_large: 'needs too large a change',
  duplicate: 'is a duplicate',
  not_reproducible: 'could not be reproduced',
} as const;

/** What the person wants of another plan. */
export const planRequest = fact<string>('plan_request');

export const hooks = {
  'handle-stop': hook(handleStop, { answer: ['plan', 'change'], outcomes: ['done', 'stop'] }),
  'take-plan': hook(takePlan, { answer: 'plan', gives: [plan] }),
};

export const briefs = { plan: brief(planBrief, { needs: [...PREPARED, issue] }) };

function planBrief(step: Step, reader: Reader): Prose {
  const request = planRequest.find(step);
  return paragraphs(
    (reader.isNew || request === undefined) && planMaterial(step, reader),
    request !== undefined && reader.isNew && aboutPlan(step),
    request !== undefined && section('The person wants another plan', quote(request)),
    planFirst.find(step) && prose`The person approves the plan first, so leave the fix itself until then.`,
  );
}

function planMaterial(step: Step, reader: Reader): Prose {
  const hasReadGuides = hasSeen(step, 'guides');
  return paragraphs(
    aboutCheckout(step),
    aboutIssue(step),
    aboutHint(step),
    section('Warnings about the issue', list(issue.of(step).warnings.map(ours))),
    ...unseen(step, aboutCommands(step), !hasReadGuides && aboutGuides(step), aboutConventions(step), aboutCards(step)),
    aboutHistory(step, reader),
  );
}

/** The planner and the builder may each end the run, with a reason. */
export function handleStop(step: Step<Pick<PlanAnswer, 'stop'>>): HookResult<'stop'> {
  if (!step.answer.stop) return pass();
  const { why, reason } = step.answer.stop;
  if (why === 'already_fixed') return stop(step, why, prose`The issue has been fixed already:${quote(reason)}`);
  if (why === 'vulnerability') return stopForVulnerability(step, reason);
  if (why !== 'suspicious') return stop(step, 'no_eligible_issue', prose`The issue ${OBSTACLES[why]}:${quote(reason)}`);
  recordMistake({ tag: 'orchestrator:suspicious', message: reason }, writerOf(step, 'opensource-contributor'));
  return halt(step, prose`The model reports:${quote(reason)}`);
}

async function takePlan(step: Step<PlanAnswer>): Promise<HookResult> {
  const answer = step.answer.plan;
  if (!answer) return block(prose`Give either plan or stop.`);
  const checkout = checkoutOf(step);
  const shared = (answer.shared_functions ?? []).map(({ name, path }) => ({ name, file: path }));
  // The change may have been made already, and have deleted a file.
  const edited = new Set(await uncommittedPaths(checkout));
  const files = answer.files.filter(({ path }) => !edited.has(path));
  const faults = [...planFaults(checkout, { files }), ...(await targetFaults(checkout, shared))];
  if (faults.length > 0) return block(...faults);
  const text = renderPlan(answer, { repo: step.repo, issue: step.run.issue?.number, now: step.now() });
  writeState('plan.md', text, writerOf(step, 'planner'));
  writeRunFile(step.run.id, PLAN_FILE, text);
  plan.set(step, answer);
  planRequest.clear(step);
  return pass();
}

/** Each path must lie in the checkout, and exist or be marked new. */
function planFaults(checkout: string, { files }: Pick<Plan, 'files'>): Prose[] {
  const outside = files.filter(({ path }) => !isPlainPath(path));
  const missing = files.filter((file) => !outside.includes(file) && !file.new && !isFile(join(checkout, file.path)));
  const named = (some: Plan['files']): Prose => quote(some.map(({ path }) => path).join('\n'));
  return [
    ...(outside.length > 0 ? [prose`Write paths from the top of the checkout, like src/a.js:${named(outside)}`] : []),
    ...(missing.length > 0 ? [prose`These are not files. Correct them, or mark them new:${named(missing)}`] : []),
  ];
}

function isPlainPath(path: string): boolean {
  const [top = ''] = path.toLowerCase().split('/');
  return path === posix.normalize(path) && !['', '..', '.git'].includes(top) && !path.includes('\0');
}

function isFile(path: string): boolean {
  try {
    return !lstatSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** `plan.md`. Each of the model's texts is kept to one line behind a word or a bullet, so none can forge a section. */
function renderPlan(plan: Plan, { repo, issue, now }: { repo: Repo; issue?: number; now: Date }): string {
  const items = (lines: string[]): string => bullets(lines.map(oneLine)) || '- None known.';
  const { version } = JSON.parse(readPluginFile('package.json'));
  const sections = {
    Goal: `Wanted: ${oneLine(plan.goal)}\n\nCause: ${oneLine(plan.root_cause)}`,
    'Files to edit': items(plan.files.map((file) => `${file.path}${file.new ? ' (new)' : ''} — ${file.why}`)),
    Approach: items(plan.approach),
    'Test strategy': items([plan.test_strategy]),
    Risks: items(plan.risks),
    Metadata: items([`generated_at: ${now.toISOString()}`, `planner_version: v${version}`]),
  };
  const body = Object.entries(sections).map(([title, text]) => `## ${title}\n${text}\n`);
  return [`# Plan — ${repo}${issue ? ` #${issue}` : ''}\n`, ...body].join('\n');
}
