// Making the change, or revising it when it has come back.

import type { ChangeAnswer } from '../../schemas/types/answers/change.ts';
import { builderBackground } from '../build/build.ts';
import { checkoutOf, personOf } from '../contribution/context.ts';
import { PREPARED, project, statement, work } from '../contribution/facts.ts';
import { startOver } from '../delivery/rebase.ts';
import { commitOf } from '../git/git.ts';
import { identityEnv } from '../git/identity.ts';
import { gitWrite } from '../git/locks.ts';
import { uncommittedPaths } from '../git/status.ts';
import { type Prose, paragraphs, prose, quote } from '../lib/prose.ts';
import { block, brief, type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { contribution, specFolder } from './facts.ts';
import { aboutGoal, aboutRework, aboutTheirWork } from './plan.ts';

export const hooks = {
  'keep-spec-files-out': hook(keepSpecFilesOut, { needs: [specFolder] }),
  'keep-message': hook(keepMessage, { answer: 'change', needs: [contribution, work] }),
  'change-nothing': hook(changeNothing, { needs: [work, project], gives: [statement] }),
};

export const briefs = {
  implementation: brief(implementationBrief, { needs: [...PREPARED, contribution] }),
};

async function implementationBrief(step: Step): Promise<Prose> {
  const subject = statement.find(step)?.subject;
  const naming = isOnRequest(step)
    ? prose`With a subject, your edits become a commit of their own. With none, they join this one:`
    : prose`Your edits join this commit, so give a subject only if it is no longer true of the whole:`;
  return paragraphs(
    subject === undefined
      ? prose`Make the change that meets the goal, in the checkout. Give subject, and either test or untestable.`
      : prose`Revise the change in the checkout, then submit. Keys that you leave out keep their values. \
        ${naming}${quote(subject)}`,
    aboutGoal(step),
    aboutRework(step),
    // People take hours to answer, so this is seldom the context that made the plan.
    builderBackground(step, { isNew: true }),
    await aboutTheirWork(step),
  );
}

/** A person has seen the work, and asked for changes to it. */
function isOnRequest(step: Step): boolean {
  const { results, returns } = contribution.of(step);
  return results !== undefined && returns.at(-1)?.isPersons === true;
}

/** A subject for the last edit must not rename the whole change, so that edit gets a commit of its own. */
async function keepMessage(step: Step<ChangeAnswer>): Promise<HookResult> {
  const record = contribution.of(step);
  const earlier = statement.find(step);
  const { subject = earlier?.subject } = step.answer;
  const isUntouched = (await commitOf(checkoutOf(step))) === record.results?.commit;
  if (!earlier || subject === earlier.subject || !isOnRequest(step) || !isUntouched) return pass();
  if ((await uncommittedPaths(checkoutOf(step))).length === 0) return pass();
  record.headline ??= { subject: earlier.subject, body: earlier.body };
  work.of(step).anchor = record.results?.commit;
  statement.set(step, { ...earlier, body: undefined });
  return pass();
}

/** An edit to `.gitignore` can undo the exclusion. */
async function keepSpecFilesOut(step: Step): Promise<HookResult> {
  const folder = `${specFolder.of(step)}/`;
  if (!(await uncommittedPaths(checkoutOf(step))).some((path) => path.startsWith(folder))) return pass();
  return block(
    prose`An ignore rule that you changed lets git see the run's own files. Keep them ignored:${quote(folder)}`,
  );
}

/** Whatever an earlier node left in the checkout has passed no gate. */
async function changeNothing(step: Step): Promise<HookResult> {
  // Put aside and not deleted, since the person may have made them.
  const stash = ['stash', 'push', '--quiet', '--include-untracked', '--message', 'Edits that no change was to hold'];
  if ((await uncommittedPaths(checkoutOf(step))).length > 0) {
    await gitWrite(checkoutOf(step), stash, { env: identityEnv(await personOf(step)) });
    step.progress('The checkout had been edited. `git stash pop` there brings the edits back.');
  }
  // So are the commits for a goal that has been replaced.
  if (statement.find(step)) await startOver(step, work.of(step).baseRef);
  statement.set(step, { subject: 'No change', untestable: 'nothing was changed' });
  return pass();
}
