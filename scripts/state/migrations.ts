// Brings what earlier releases stored up to date, each time that it is read. Format 1 is that of 0.1.0.
// The guard loads this file, so it imports nothing heavy.
import { Failure } from '../lib/errors.ts';
import { pluginPath } from '../lib/plugin.ts';
import { shellWord } from '../lib/terminal.ts';

/** The format that this release writes. */
export const FORMAT = 2;

/** As it was stored: not yet validated, and of a shape for which no type exists any more. */
// biome-ignore lint/suspicious/noExplicitAny: a step may reach any part of an old record
type Stored = Record<string, any>;

const OLD_OUTCOMES = new Map([
  ['rejected', 'closed_no_merge'],
  ['stale', 'abandoned'],
]);

/** For each loop, the node at which a run goes on if the one where it rested is gone or has moved. */
const REPLACED_NODES: Record<string, Record<string, string>> = {
  'oss-contribution': {
    'set-up': 'find-commands',
    baseline: 'find-commands',
    dossier: 'plan',
    'skip-dimension': 'review',
    'distil-round': 'approve-round',
  },
  'pdlc-contribution-loop': {},
};

/** The launcher's path, bare or quoted, in a command that a run gives the person for their terminal. */
const LAUNCHER = /(?<=[ `])(?:\/[\w@%+=:,./-]*\/bin\/superhuman|'\/(?:[^'\n]|'\\'')*\/bin\/superhuman')(?= [a-z])/g;

/** It changes the record in place. */
type Migration = (run: Stored) => void;

/**
 * For any format. 0.1.0 ignores `version` and keeps it, so a watcher or a session that outlives the update can write
 * the old names into a record of format 2.
 */
const EVERY_READ: Migration[] = [usePlainWords, useOneDelivery, useThisLauncher];

/** From format 1 to 2, in order. */
const RUN_STEPS: Migration[] = [
  askForRecipe,
  noteOwnCommit,
  tellPersonWhy,
  // Last, so that the others see the node at which the run really rested.
  leaveReplacedNode,
];

export function upgradeRun(stored: unknown): unknown {
  if (!isRecord(stored)) return stored;
  const { id, version = 1 } = stored;
  if (version > FORMAT) {
    throw new Failure(
      'bad-input',
      `Run ${id} was stored by a newer superhuman, in format ${version}, and this one reads up to format ${FORMAT}.`,
      'Update superhuman. The run is unchanged.',
    );
  }
  if (!isRecord(stored.facts)) return stored;
  for (const step of EVERY_READ) step(stored);
  if (version !== 1) return stored;
  for (const step of RUN_STEPS) step(stored);
  return { ...stored, version: FORMAT };
}

export function upgradeOutcome(stored: unknown): unknown {
  const outcome = isRecord(stored) && OLD_OUTCOMES.get(stored.outcome);
  return outcome ? { ...stored, outcome } : stored;
}

/** Claude Code keeps each release in a folder of its own, so a stored command would start an older one, or none. */
function useThisLauncher({ waiting, ending }: Stored): void {
  for (const record of [waiting, ending].filter(isRecord)) {
    for (const key of ['reason', 'why'].filter((key) => typeof record[key] === 'string')) {
      record[key] = record[key].replace(LAUNCHER, () => shellWord(pluginPath('bin/superhuman')));
    }
  }
}

/** What a pull request waited for was said in words that do for the person too. */
function tellPersonWhy({ node, waiting, pull_request }: Stored): void {
  if (pull_request && isRecord(waiting) && node !== 'halted') waiting.why = waiting.reason;
}

function usePlainWords({ facts }: Stored): void {
  rename(facts, 'farewell', 'closing_comment');
  rename(facts.round, 'remarks', 'comments');
  rename(facts.followed?.seen, 'pulse', 'snapshot');
}

/** Each flow kept its own record of what it had handed to the outbox. An old yes no longer fits, so we ask again. */
function useOneDelivery({ facts, approval, pull_request }: Stored): void {
  const actions = pull_request ? facts.round?.sent : facts.sent;
  if (actions) facts.under_way = { actions, by: approval?.by ?? 'person' };
  delete facts.sent;
  delete facts.round?.sent;
  delete facts.policy_commit;
}

/** A run that waits for its commands has made no branch yet, which entering the node now does. */
function askForRecipe(run: Stored): void {
  if (run.node === 'find-commands') run.entered = false;
  delete run.facts.set_up;
}

/** Every commit that had been gated was ours, as 0.1.0 made the person's into its own. */
function noteOwnCommit({ facts }: Stored): void {
  const commit = facts.round?.gated ?? facts.gated_commit;
  if (commit) facts.own_commit = commit;
}

/** The run enters the new node afresh, so nothing that was asked or answered at the old one counts there. */
function leaveReplacedNode(run: Stored): void {
  const node = REPLACED_NODES[run.loop]?.[run.node];
  if (!node) return;
  for (const key of ['answer', 'question', 'faults']) delete run[key];
  Object.assign(run, { node, entered: false, tries: 0 });
}

function rename(record: unknown, from: string, to: string): void {
  if (!isRecord(record) || !(from in record)) return;
  record[to] = record[from];
  delete record[from];
}

function isRecord(value: unknown): value is Stored {
  return typeof value === 'object' && value !== null;
}
