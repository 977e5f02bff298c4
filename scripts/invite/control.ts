// The control record: what authorized people have told us to do about one issue or pull request.
import { existsSync } from 'node:fs';
import type { Control } from '../../schemas/types/control.ts';
import type { Ending, Run } from '../../schemas/types/run.ts';
import type { Post } from '../github/comments.ts';
import type { Address } from '../github/queries.ts';
import { Failure } from '../lib/errors.ts';
import { parseTarget } from '../lib/repo.ts';
import { checkoutDir } from '../state/paths.ts';
import { ORCHESTRATOR } from '../state/roles.ts';
import { readState, updateState } from '../state/state.ts';
import { type Command, commandIn, type Keywords } from './comments/keywords.ts';
import { resumeAt } from './facts.ts';

/** Stands for the inviter of a run that `superhuman join` began. No login holds a space. */
export const OPERATOR = 'the operator';

export const INVITED_LOOP = 'pdlc-contribution-loop';

/** No word on the thread undoes these endings. */
export const FINAL: Ending['outcome'][] = ['declined', 'policy_refused', 'suspicious_halt'];

const LOOPS: Partial<Record<Command, string>> = { contribute: INVITED_LOOP, start: 'oss-contribution' };

export function itemKey({ repo, number }: Address): string {
  return `${repo}#${number}`;
}

export function parseItem(text: string): Address {
  const { repo, number } = parseTarget(text);
  if (number !== undefined) return { repo, number };
  throw new Failure(
    'bad-input',
    `${repo} is a repo, not an issue or a pull request.`,
    `Give its URL, or ${repo}#NUMBER.`,
  );
}

export function readControl(item: Address): Control | undefined {
  return readState('control.json')?.items[itemKey(item)];
}

export function updateControl(item: Address, change: (current: Control | undefined) => Control): Control {
  const key = itemKey(item);
  const { items } = updateState('control.json', { role: ORCHESTRATOR }, (file) => ({
    items: { ...file?.items, [key]: change(file?.items[key]) },
  }));
  return items[key] as Control;
}

/** A record for which every comment before `first` is history. Without `first`, all of them are. */
export function blankControl(authorized: Post[], first: Post | undefined): Control {
  const past = first ? authorized.slice(0, authorized.indexOf(first)) : authorized;
  return { status: 'stopped', handled: past.map(({ id }) => id), dismissed: [] };
}

/** Takes in the commands that are new to the record, and stores it if there were any. */
export function noteCommands(item: Address, start: Control, authorized: Post[], keywords: Keywords): Control {
  const apply = (control: Control): Control =>
    authorized.reduce((current, post) => {
      // Somebody may have been authorized since, and what they said before the invitation is history.
      const isSpent = current.handled.includes(post.id) || post.createdAt < (current.invitation?.at ?? '');
      const command = isSpent ? undefined : commandIn(post.body, keywords);
      return command ? { ...obey(current, command, post), handled: [...current.handled, post.id] } : current;
    }, control);
  return apply(start) === start ? start : updateControl(item, (stored) => apply(stored ?? start));
}

/** The record has a run that is under way, or is about to get one. */
export function isEngaged({ status, run_id, is_resuming }: Control): boolean {
  return status !== 'stopped' && (!run_id || is_resuming === true || unfinishedRun(run_id) !== undefined);
}

/** Its run gave up, was not forbidden or called off, and still has its work. */
export function isResumable({ status, run_id }: Control): boolean {
  const run = status !== 'stopped' && run_id ? readState('run.json', { run: run_id }) : undefined;
  if (run?.node !== 'escalated' || !run.ending || FINAL.includes(run.ending.outcome)) return false;
  return resumeAt.find({ run }) !== undefined && existsSync(checkoutDir(run.id));
}

/** A run that ended long ago has been archived, and has no record here. */
export function unfinishedRun(id: string): Run | undefined {
  const run = readState('run.json', { run: id });
  return run?.status === 'ended' ? undefined : run;
}

function obey(control: Control, command: Command | 'ambiguous', { id, url, author, createdAt }: Post): Control {
  const { run_id, is_resuming, ...rest } = control;
  const loop = command !== 'ambiguous' && LOOPS[command];
  if (!isEngaged(control)) {
    if (command === 'resume' && isResumable(control)) return { ...control, status: 'armed', is_resuming: true };
    return loop
      ? { ...rest, status: 'armed', loop, invitation: { id, url, by: author.login, at: createdAt } }
      : control;
  }
  if (command === 'stop') {
    return { ...rest, status: 'stopped', dismissed: [...rest.dismissed, ...(run_id ? [run_id] : [])] };
  }
  if (command === 'pause') return { ...control, status: 'paused' };
  return command === 'resume' ? { ...control, status: 'armed' } : control;
}
