// Reading takes no lock and creates nothing, so hooks can import this module without the rest of the layer.
import { closeSync, fstatSync, lstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, Failure, messageOf } from '../lib/errors.ts';
import type { Repo } from '../lib/repo.ts';
import { printable } from '../lib/terminal.ts';
import { abridged, decodeText } from '../lib/text.ts';
import { setAside } from './disk.ts';
import type { Parsed, Scan } from './formats.ts';
import { repoDir, runDir, stateRoot } from './paths.ts';
import { type Content, type Entry, type FileName, rowOf } from './registry.ts';

/** Which repo's or run's copy of a file is meant. */
export interface Place {
  repo?: Repo;
  run?: string;
}

const MAX_FILE_BYTES = 256 * 1024 * 1024;
const FAULTS_SHOWN = 5;
const DISCARD_LEASE = 'Correct the file, or set it aside with `superhuman lease REPO --take-over`.';

/** Most files are small, and are decoded before the next is read, so one buffer serves them all. */
const scratch = Buffer.allocUnsafe(64 * 1024);
const warned = new Set<string>();

export function statePath(name: FileName, { repo, run }: Place = {}): string {
  const { scope } = rowOf(name);
  if (scope === 'root') return join(stateRoot(), name);
  if (scope === 'global') return join(stateRoot(), 'global', name);
  if (scope === 'repo' && repo) return join(repoDir(repo), name);
  if (scope === 'run' && run) return join(runDir(run), name);
  throw new Failure('bad-input', `Each ${scope} has its own ${name}.`, `Say which with --${scope}.`);
}

/** A bad line is skipped and an invalid derived file is set aside, each with a warning. Any other fault is refused. */
export function readState<N extends FileName>(name: N, place: Place = {}, scan?: Scan<Entry<N>>): Content<N> {
  const path = statePath(name, place);
  const { content, faults } = examine(name, path, scan);
  if (faults.length === 0) return content;
  const { format, kind } = rowOf(name);
  if (format.name === 'jsonl') warn(`Skipped what is not valid in ${path}: ${summarize(faults)}.`);
  else if (kind === 'derived') warn(`${name} was not valid (${summarize(faults)}) and is now ${setAside(path)}.`);
  else throw invalidFile(path, faults, name === 'current_contribution.json' ? DISCARD_LEASE : undefined);
  return content;
}

/** Reads a file and says what is wrong with it, without acting on that. */
export function examine<N extends FileName>(name: N, path: string, scan?: Scan<Entry<N>>): Parsed<Content<N>> {
  const { format, kind } = rowOf(name);
  const bytes = readBytes(path);
  if (!bytes) return { content: format.absent(), faults: [] };
  return kind === 'user' ? format.parseTyped(decodeText(bytes, path)) : format.parseStored(bytes, scan);
}

export function invalidFile(path: string, faults: string[], fix = 'Correct the file, which is unchanged.'): Failure {
  return new Failure('bad-input', `${path} is not valid: ${summarize(faults)}.`, fix);
}

/** A failure about a file, as a clause for a list that names the file already. */
export function faultIn(path: string, { reason }: Failure): string {
  return reason.replace(`${path} is not valid: `, '').replace(path, 'it').replace(/\.$/, '');
}

export function summarize(faults: string[]): string {
  return abridged(faults, FAULTS_SHOWN).join('; ');
}

export function warn(message: string): void {
  if (!warned.has(message)) process.stderr.write(`${printable(message)}\n`);
  warned.add(message);
}

function readBytes(path: string): Buffer | undefined {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    const length = readSync(file, scratch, 0, scratch.length, 0);
    const isWhole = length < scratch.length && readSync(file, scratch, length, 1, length) === 0;
    if (isWhole) return scratch.subarray(0, length);
    if (fstatSync(file).size <= MAX_FILE_BYTES) return readFileSync(file);
  } catch (error) {
    // A link that leads nowhere is not an absent file: the person's blocklist may be on a disk that is not mounted.
    if (codeOf(error) === 'ENOENT' && !lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return undefined;
    throw new Failure(
      'bad-input',
      `${path} cannot be read (${messageOf(error)}).`,
      'Make it a file that you can read.',
    );
  } finally {
    if (file !== undefined) closeSync(file);
  }
  throw new Failure('bad-input', `${path} is over 256 MB.`, 'Move it away, or remove its oldest entries.');
}
