// Another service's status can be pending or red only because it waits for a person. The model reads which do.
import type { CheckWaitsAnswer } from '../../schemas/types/answers/check-waits.ts';
import { type CheckState, type Checks, type CheckWithState, checksOf } from '../github/checks.ts';
import { type Prose, paragraphs, prose, quote } from '../lib/prose.ts';
import { clip, hasQuotation } from '../lib/text.ts';
import { fact } from '../runtime/fact.ts';
import { block, brief, type HookResult, hook, pass, type Step } from '../runtime/hook.ts';

const MAX_CHECKS = 20;
const MAX_WORDS_LENGTH = 300;
const STATES = { maintainer: 'awaiting-maintainer', agreement: 'unsigned' } as const;

interface Status {
  shown: 'pending' | 'failed';
  words: string;
}

/** What the model has found, by the `keyOf` each status. */
const readings = fact<Record<string, CheckState>>('check_readings');
/** The model is asked once for a commit, or a status whose words keep changing would never let the run rest. */
const askedAbout = fact<string>('checks_asked_about');
export const unreadChecks = fact<Status[]>('unread_checks');

export const hooks = {
  'take-check-readings': hook(takeReadings, { answer: 'check-waits', needs: [unreadChecks], drops: [unreadChecks] }),
};

export const briefs = { 'check-waits': brief(checksBrief, { needs: [unreadChecks] }) };

function statusOf({ name, description, shown }: CheckWithState): Status | undefined {
  return shown && { shown, words: clip(description ? `${name}: ${description}` : name, MAX_WORDS_LENGTH) };
}

/** Counts and times change while a status goes on saying the same. */
function keyOf({ shown, words }: Status): string {
  return `${shown} ${words.replace(/\d+/g, '0')}`;
}

/** The model's reading takes the place of the guess from keywords. */
export function withReadings(step: Step, { all, hasWorkflow }: Checks): Checks {
  const read = all.map((check) => {
    const status = statusOf(check);
    return { ...check, state: (status && readings.find(step)?.[keyOf(status)]) ?? check.state };
  });
  return checksOf(read, hasWorkflow);
}

/** Whether the model has any to read. If so, they are kept for its brief. */
export function noteUnreadChecks(step: Step, head: string, { all }: Checks): boolean {
  const unread = all.flatMap((check) => statusOf(check) ?? []).filter((one) => !readings.find(step)?.[keyOf(one)]);
  if (unread.length === 0 || askedAbout.find(step) === head) return false;
  askedAbout.set(step, head);
  unreadChecks.set(step, unread.slice(0, MAX_CHECKS));
  return true;
}

function checksBrief(step: Step): Prose {
  return paragraphs(
    prose`These checks of the pull request have not passed. Which of them only wait for a person?`,
    ...unreadChecks.of(step).map(({ shown, words }, index) => prose`Check ${index + 1}, ${shown}:${quote(words)}`),
  );
}

function takeReadings(step: Step<CheckWaitsAnswer>): HookResult {
  const statuses = unreadChecks.of(step);
  const { waiting } = step.answer;
  const faults = waiting
    .filter((entry) => !hasQuotation(statuses[entry.check - 1]?.words ?? '', entry.quote))
    .map(({ check }) => prose`Quote exact words of check ${check}.`);
  if (faults.length > 0) return block(...faults);
  const found = statuses.map((status, index) => {
    const entry = waiting.find(({ check }) => check === index + 1);
    return [keyOf(status), entry ? STATES[entry.for] : status.shown];
  });
  readings.set(step, { ...readings.find(step), ...Object.fromEntries(found) });
  unreadChecks.clear(step);
  return pass();
}
