// The body of a new pull request, and the checks on the model's words in it. Both loops open theirs with these.

import { commandsRun, evidence } from '../build/evidence.ts';
import { checkoutOf } from '../contribution/context.ts';
import { policy, profile } from '../contribution/facts.ts';
import type { Change } from '../git/change.ts';
import type { OptionalProse, Prose } from '../lib/prose.ts';
import { demandOf } from '../policy/enforce.ts';
import { THREAD_FILE } from '../prepare/thread.ts';
import { probeOutputs } from '../review/probe.ts';
import type { Step } from '../runtime/hook.ts';
import { readRunFile } from '../state/run-files.ts';
import { descriptionFaults } from './description/description.ts';
import { OWN_WORDS } from './draft.ts';
import type { BodyParts, FilledTemplate, Filling, Template } from './template/template.ts';
import { describeTemplates, fillTemplate } from './template/template.ts';
import { changeFacts, testingNote } from './testing-note.ts';

/** What differs between the loops. */
export interface BodyPlan extends Omit<BodyParts, 'testing'> {
  templates: readonly Template[];
  filling: Filling;
}

export function wantsOwnWords(step: Step): boolean {
  return demandOf(policy.of(step), 'own_words') !== undefined;
}

export function aboutTemplates(step: Step, templates: readonly Template[]): OptionalProse {
  return !wantsOwnWords(step) && describeTemplates(templates);
}

/** In the form that the project's merged pull requests use. */
export function closingLine(step: Step, issue: number): string {
  return (profile.of(step).closes_syntax ?? 'Fixes #N').replace('#N', `#${issue}`);
}

/** Where the project wants the person's own words, it holds none of the model's. */
export function composeBody(step: Step, change: Change, { templates, filling, ...parts }: BodyPlan): FilledTemplate {
  const testing = testingNote(evidence.of(step));
  const facts = changeFacts(step, change);
  return wantsOwnWords(step)
    ? fillTemplate(templates, {}, { ...parts, testing, summary: OWN_WORDS }, facts)
    : fillTemplate(templates, filling, { ...parts, testing }, facts);
}

interface Wording {
  title: string;
  summary: string;
  /** The builder's reason for having no test, which is published too. */
  untestable?: string;
  /** The one issue that the words may close. */
  issue?: number;
}

export async function wordingFaults(
  step: Step,
  change: Change,
  { title, summary, untestable = '', issue }: Wording,
  filled: FilledTemplate,
): Promise<Prose[]> {
  const faults = await descriptionFaults(
    { title, summary, sections: { template: filled.written, untestable } },
    {
      checkout: checkoutOf(step),
      change,
      ran: commandsRun(evidence.of(step)),
      recorded: await probeOutputs(step),
      issue,
      context: readRunFile(step.run.id, THREAD_FILE),
      profile: profile.of(step),
    },
  );
  return [...faults, ...filled.faults];
}
