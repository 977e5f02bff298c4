import type { Approval } from '../../schemas/types/run.ts';
import { digestOf } from '../lib/digest.ts';
import { ours, type Prose, paragraphs, prose } from '../lib/prose.ts';
import { printable } from '../lib/terminal.ts';
import { writeRunFile } from '../state/run-files.ts';
import { type HookResult, type Step, wait } from './hook.ts';

export interface Asking {
  /** The exact thing to be approved, as JSON data. An approval of anything else does not count. */
  subject: unknown;
  /** Why the run waits, for the model. */
  reason: Prose;
  /** A few lines for the dialog. */
  summary: string;
  /** All of it, as Markdown. */
  preview: string;
  /** The path of text that the person may edit before they approve. */
  draft?: string;
}

export function approvalOf({ run }: Step, subject: unknown): Approval | undefined {
  return run.approval?.digest === digestOf(subject) ? run.approval : undefined;
}

/** Parks the run with a question that only `superhuman approve` answers. */
export function askPerson({ run }: Step, { subject, reason, summary, preview, draft }: Asking): HookResult {
  // An earlier yes must not come back to life if things return to how they were.
  delete run.approval;
  run.question = {
    digest: digestOf(subject),
    summary: printable(summary),
    preview: writePreview(run.id, preview),
    ...(draft && { draft }),
  };
  return wait('person', reason);
}

/** Parks the run with no question, as there is nothing to approve until the person has fixed the draft. */
export function awaitEdit(
  { run }: Step,
  fault: Prose,
  { draft, preview }: { draft?: string; preview: string },
): HookResult {
  delete run.question;
  const briefing = writePreview(run.id, preview);
  return wait(
    'person',
    paragraphs(
      fault,
      draft !== undefined && prose`The text is in ${ours(draft)}`,
      prose`The briefing is in ${ours(briefing)}`,
    ),
    draft && `Its text needs your own edit before it can be sent: ${draft}\nWhat it is about is in ${briefing}`,
  );
}

function writePreview(run: string, markdown: string): string {
  return writeRunFile(run, 'preview.md', `${printable(markdown).trimEnd()}\n`);
}
