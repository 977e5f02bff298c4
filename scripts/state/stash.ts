// Claude Code keeps a command inside its own sandbox, where ours cannot start, if it is long or holds a here-document,
// a backtick or `$(`, even in quotes. So the guard leaves such text in a file, and the command only names it.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { randomHex } from '../lib/digest.ts';
import { Failure, tolerating } from '../lib/errors.ts';
import { DAY } from '../lib/time.ts';
import { makePrivateDir, removeOlder } from './disk.ts';
import { stateRoot } from './paths.ts';

export interface Stashed {
  /** The command's last argument. */
  argument?: string;
  /** Its standard input. */
  input?: string;
}

/** Returns the name to give as `--stashed`. */
export function stash(text: Stashed, now: Date): string {
  const name = randomHex(8);
  removeOlder(makePrivateDir(stashDir()), DAY, now);
  writeFileSync(join(stashDir(), name), JSON.stringify(text), { mode: 0o600 });
  return name;
}

export function unstash(name: string): Stashed {
  const path = join(stashDir(), basename(name));
  const stored = tolerating(['ENOENT', 'EISDIR'], () => readFileSync(path, 'utf8'));
  if (!stored) throw new Failure('bad-input', 'The text of that command is no longer kept.', 'Type it again.');
  rmSync(path);
  return JSON.parse(stored);
}

function stashDir(): string {
  return join(stateRoot(), 'stash');
}
