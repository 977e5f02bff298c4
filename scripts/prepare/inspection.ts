// What was read from the checkout before the run edited anything.

import { writerOf } from '../contribution/context.ts';
import { DOCUMENTS_FILE } from '../policy/guides.ts';
import type { Step } from '../runtime/hook.ts';
import type { Content } from '../state/registry.ts';
import { readRunJson, writeRunFile } from '../state/run-files.ts';
import { readState, writeState } from '../state/state.ts';
import type { Inspection } from './inspect.ts';

type Inspected = 'ci_commands.json' | 'smoke_registry.json' | 'generated_files.json' | 'repo_scan.json';

export function keepInspection(step: Step, inspection: Inspection): void {
  const { recipe } = readState('ci_commands.json', { repo: step.repo }) ?? {};
  keep(step, 'ci_commands.json', { ...inspection.ci_commands, recipe });
  keep(step, 'smoke_registry.json', inspection.smoke_registry);
  keep(step, 'generated_files.json', inspection.generated_files);
  keep(step, 'repo_scan.json', inspection.repo_scan);
  writeRunFile(step.run.id, DOCUMENTS_FILE, JSON.stringify(inspection.documents));
}

function keep<N extends Inspected>(step: Step, name: N, content: NonNullable<Content<N>>): void {
  writeState(name, content, writerOf(step, 'repo-profiler'));
  writeRunFile(step.run.id, name, JSON.stringify(content));
}

/** A file that is invalid or gone is made again from the run's copy, since the checkout may have been edited by now. */
export function inspected<N extends Inspected>(step: Step, name: N): NonNullable<Content<N>> {
  const stored = readState(name, { repo: step.repo });
  if (stored) return stored;
  const content = readRunJson<NonNullable<Content<N>>>(step.run.id, name);
  writeState(name, content, writerOf(step, 'repo-profiler'));
  return content;
}
