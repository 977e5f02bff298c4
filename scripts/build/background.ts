// Parts that several briefs share. Each is left out where it has nothing to say.

import { checkoutOf } from '../contribution/context.ts';
import { concerns, profile, statement } from '../contribution/facts.ts';
import { type Change, patchOf } from '../git/change.ts';
import { type OptionalProse, ours, type Prose, prose, quote, quoteCode, section } from '../lib/prose.ts';
import { clipStart } from '../lib/text.ts';
import { documentsOf } from '../policy/guides.ts';
import { describeConventions } from '../prepare/conventions/conventions.ts';
import { THREAD_FILE } from '../prepare/thread.ts';
import { DEFAULT_LOOP } from '../runtime/graph.ts';
import type { Reader, Step } from '../runtime/hook.ts';
import { recentMistakes } from '../state/mistakes.ts';
import { readRunFile, runFilePath, writeRunFile } from '../state/run-files.ts';
import { readState } from '../state/state.ts';

export const PLAN_FILE = 'plan.md';

const MAX_THREAD_LENGTH = 7000;
const MAX_PATCH_LENGTH = 7000;
const MAX_HISTORY_LENGTH = 1500;
const MAX_GUIDES = 6;
/** A path with a colon is in the owner's `.github` repo. */
const GUIDE = /^[^:]*(?:contribut|agents|claude|hacking|develop|style|template)[^:]*$/i;

export function aboutIssue({ run }: Step): OptionalProse {
  // The file was written with its delimiters.
  const text = readRunFile(run.id, THREAD_FILE) ?? '';
  const isShort = text.length <= MAX_THREAD_LENGTH;
  return section(
    'The issue',
    run.issue && prose`Its number is ${run.issue.number}.`,
    isShort ? ours(text) : prose`Read the whole thread in ${ours(runFilePath(run.id, THREAD_FILE))}`,
  );
}

export function aboutPlan({ run }: Step): OptionalProse {
  const text = readRunFile(run.id, PLAN_FILE);
  return text !== undefined && section('The plan', quote(text));
}

export async function aboutChange(step: Step, change: Change): Promise<OptionalProse> {
  return section('The diff', describePatch(step, await patchOf(checkoutOf(step), change)));
}

export function describePatch({ run }: Step, patch: string, file = 'change.diff'): Prose {
  const whole = quoteCode(patch, Number.POSITIVE_INFINITY);
  if (patch.length <= MAX_PATCH_LENGTH) return whole;
  return prose`It is long. Read it in ${ours(writeRunFile(run.id, file, String(whole)))}`;
}

/** The guides are named and not shown, since most of their text is beside the point. */
export function aboutGuides(step: Step): OptionalProse {
  const paths = documentsOf(step).flatMap(({ path }) => (GUIDE.test(path) ? path : []));
  return section('Guides that bind this change', paths.length > 0 && quote(paths.slice(0, MAX_GUIDES).join('\n')));
}

/** Stands for the number of a pull request that is not open yet. Digits pass the checks on an entry's form. */
export const NUMBER_TO_COME = '9999999';

export function aboutConventions(step: Step): OptionalProse {
  const isNumberToCome = step.run.loop === DEFAULT_LOOP && !step.run.pull_request;
  return section(
    'Conventions',
    describeConventions(profile.of(step)),
    isNumberToCome && prose`Should a changelog entry need the pull request's number, write ${ours(NUMBER_TO_COME)}.`,
  );
}

export function aboutCallers(step: Step): OptionalProse {
  const risky = concerns.find(step) ?? [];
  return section('Callers that need care', risky.length > 0 && quote(risky.join('\n')));
}

export function aboutDeclined(step: Step): OptionalProse {
  const { declined = [] } = statement.of(step);
  return section('Findings that its author has declined', declined.length > 0 && quote(declined.join('\n')));
}

/** `draft` names the file whose words the person has sent back with this note. */
export function aboutRewording({ run }: Step, note: string, draft: string): OptionalProse {
  const words = readRunFile(run.id, draft) ?? '';
  return section('The person wants other words', prose`They said:${quote(note)}It reads:${quote(words)}`);
}

export function aboutReviewers({ repo }: Step): OptionalProse {
  const intent = readState('reviewer_intent_notes.md', { repo });
  return intent !== undefined && prose`What reviewers meant:${quote(clipStart(intent, MAX_HISTORY_LENGTH))}`;
}

/** What earlier runs in this repo left for later ones. */
export function aboutHistory(step: Step, { isNew }: Reader): OptionalProse {
  const { repo, run, now } = step;
  const meta = readState('dossier_meta.json', { repo: step.repo });
  // A reader that has followed the run wrote this run's dossier itself.
  const isUnread = meta && (isNew || meta.authored_at < run.created_at);
  const dossier = isUnread ? readState('dossier.md', { repo }) : undefined;
  const mistakes = recentMistakes(repo, now())
    .filter(({ tag }) => tag.startsWith('builder:'))
    .map(({ tag, message }) => `${tag}: ${message.split('\n')[0]}`);
  return section(
    'From earlier runs',
    dossier !== undefined && prose`The dossier:${quote(dossier)}`,
    aboutReviewers(step),
    mistakes.length > 0 && prose`Mistakes:${quote(clipStart(mistakes.join('\n'), MAX_HISTORY_LENGTH))}`,
  );
}
