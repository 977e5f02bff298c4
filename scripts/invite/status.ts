// The run's first comment is its status comment. It is edited in place, which notifies nobody.

import { issueNumberOf } from '../contribution/context.ts';
import { project } from '../contribution/facts.ts';
import { clip, joinBlocks } from '../lib/text.ts';
import { fact } from '../runtime/fact.ts';
import { type HookResult, hook, pass, type Step } from '../runtime/hook.ts';
import { contribution, harness, invitation } from './facts.ts';
import { folded, recordSections, summaryOf } from './record-text.ts';
import { commentOf, type Held, isUninvited, post, send } from './thread.ts';

const MAX_SUMMARY_LENGTH = 12_000;
const MAX_RECORD_LENGTH = 25_000;
const SIGNATURE = '<sub>An AI agent (Claude Code) writes this comment, and keeps it up to date.</sub>';

export const status = fact<{ id: string; url: string; edits: number }>('status');
/** The label is empty once it has been taken off. */
const phaseLabel = fact<{ label: string; changes: number }>('phase_label');

export const hooks = {
  'show-phase': hook(showPhase, { needs: [harness, project, invitation] }),
  'show-work': hook(showWork, { needs: [harness, project, invitation] }),
};

function statusText(step: Step, headline: string): string {
  const record = contribution.find(step);
  // Where the repo keeps the files in git, they are linked instead.
  const rest = record && !harness.find(step)?.isAdopted && clip(recordSections(record), MAX_RECORD_LENGTH);
  return joinBlocks(
    headline,
    record && clip(summaryOf(record), MAX_SUMMARY_LENGTH),
    rest && folded('The whole record', rest),
    SIGNATURE,
  );
}

/** False where there is no status comment, or no longer one. */
export async function editStatus(step: Step, headline: string): Promise<boolean> {
  const shown = status.find(step);
  if (!shown) return false;
  const { key, repo, body } = commentOf(step, `status ${shown.edits + 1}`, statusText(step, headline));
  const [{ applied }] = await send(step, [{ kind: 'edit-comment', key, repo, commentId: shown.id, body }]);
  if (applied) shown.edits++;
  else status.clear(step);
  return applied;
}

export async function postStatus(step: Step, key: string, headline: string): Promise<Held | undefined> {
  const posted = await post(step, key, statusText(step, headline));
  if ('kind' in posted) return posted;
  status.set(step, { ...posted, edits: 0 });
  return undefined;
}

async function showWork(step: Step): Promise<HookResult> {
  await editStatus(step, `**At work** on ${step.node.id}. Nothing is needed from you.`);
  return showPhase(step);
}

async function showPhase(step: Step): Promise<HookResult> {
  if (step.node.phase) await showLabel(step, `${harness.of(step).phaseLabelPrefix}${step.node.phase}`);
  return pass();
}

/** Puts the label in the place of the last one. With none, that is only taken off. */
export async function showLabel(step: Step, label = ''): Promise<void> {
  const shown = phaseLabel.find(step) ?? { label: '', changes: 0 };
  if (shown.label === label || project.of(step).viewerPermission === 'READ' || isUninvited(step)) return;
  const changes = shown.changes + 1;
  const occasion = { key: `phase ${changes}`, repo: step.repo, number: issueNumberOf(step) };
  if (shown.label) await send(step, [{ kind: 'remove-label', ...occasion, label: shown.label }]);
  if (label) await send(step, [{ kind: 'set-label', ...occasion, label }]);
  phaseLabel.set(step, { label, changes });
}
