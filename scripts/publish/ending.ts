// Records how a run ended, whether or not it got as far as a pull request.

import type { Ending } from '../../schemas/types/run.ts';
import { writerOf } from '../contribution/context.ts';
import { assessment, project } from '../contribution/facts.ts';
import { logOutcome } from '../contribution/outcome.ts';
import { mayBeOut, underWay } from '../delivery/outbox.ts';
import type { HookResult, Step } from '../runtime/hook.ts';
import { hook, pass } from '../runtime/hook.ts';
import { recordMistake } from '../state/mistakes.ts';

const EXHAUSTED: Ending = { outcome: 'crash', reason: "The gates refused the model's answers too many times." };

export const hooks = { 'record-outcome': hook(recordEnding, { needs: [project] }) };

function recordEnding(step: Step): HookResult {
  const { run } = step;
  if (!run.ending) {
    const message = [EXHAUSTED.reason, ...(run.faults ?? [])].join('\n');
    recordMistake({ tag: 'orchestrator:exhausted', message }, writerOf(step, 'opensource-contributor'));
    run.ending = { ...EXHAUSTED, reason: message };
  }
  if (run.ending.outcome === 'declined' && !run.pull_request)
    run.ending = assessment.find(step)?.ifDropped ?? run.ending;
  logOutcome(step, run.ending);
  if (
    !run.pull_request &&
    underWay.find(step)?.actions.some(({ kind }) => kind === 'open-pull-request') &&
    mayBeOut(step)
  ) {
    run.ending.reason += `\nGitHub never answered the request to open its pull request. Look for it in ${step.repo}.`;
  }
  return pass();
}
