// The state root, and what the person and our code keep in it.
import { accessSync, constants, existsSync, statfsSync, statSync } from 'node:fs';
import { readPreferences } from '../finder/preferences/preferences.ts';
import { Failure, unlessThrown } from '../lib/errors.ts';
import { shellWord } from '../lib/terminal.ts';
import { plural } from '../lib/text.ts';
import { examineState } from '../state/check.ts';
import { ancestorsOf } from '../state/disk.ts';
import { stateRoot } from '../state/paths.ts';
import { summarize } from '../state/read.ts';
import { type Diagnosis, ok, skipped, warning } from './finding.ts';
import { inUnits } from './housekeeping/trees.ts';

/** Room for one large clone and its packages. */
const ENOUGH_BYTES = 2 * 1024 ** 3;
const OPEN_TO_OTHERS = 0o077;
const MOVE_IT = 'or name another folder in SUPERHUMAN_HOME.';

export function checkStateRoot(): Diagnosis {
  const root = stateRoot();
  const folder = ancestorsOf(root).find(existsSync) ?? root;
  const stats = statSync(folder);
  if (!stats.isDirectory()) throw new Failure('refused', `${folder} is not a folder.`, `Move it away, ${MOVE_IT}`);
  if (!isWritable(folder)) throw new Failure('refused', `${folder} cannot be written.`, `Make it yours, ${MOVE_IT}`);
  const { bavail, bsize } = statfsSync(folder);
  const free = `${inUnits(bavail * bsize)} free`;
  if (bavail * bsize < ENOUGH_BYTES)
    return warning(`${root} has only ${free}.`, `Run \`superhuman clean\`, ${MOVE_IT}`);
  if (folder !== root) return ok(`${root} will be made on first use (${free}).`);
  if (stats.mode & OPEN_TO_OTHERS) return warning(`Others can open ${root}.`, `Run \`chmod 700 ${shellWord(root)}\`.`);
  return ok(`${root} (${free})`);
}

export function checkPreferences(): Diagnosis {
  if (readPreferences().exists) return ok('preferences.md is valid.');
  return skipped('There are none yet. You are asked when you first look for work.');
}

export function checkStoredFiles(now: Date): Diagnosis {
  const { checked, invalid } = examineState(now);
  if (invalid.length === 0) return ok(`${plural(checked, 'file')} checked.`);
  throw new Failure(
    'bad-input',
    `${summarize(invalid.map(({ path, faults }) => `${path} is not valid (${faults[0]})`))}.`,
    'Correct or remove each. `superhuman state check` lists every fault.',
  );
}

function isWritable(folder: string): boolean {
  return unlessThrown(() => accessSync(folder, constants.W_OK | constants.X_OK) === undefined) ?? false;
}
