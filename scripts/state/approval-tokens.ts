// A token carries the person's yes from Claude Code's dialog to the one command that the dialog showed.
import { readFileSync, rmSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf, randomHex } from '../lib/digest.ts';
import { codeOf, tolerating } from '../lib/errors.ts';
import { DAY } from '../lib/time.ts';
import { makePrivateDir, namesIn, removeOlder } from './disk.ts';
import { stateRoot } from './paths.ts';

/** A dialog can stay open overnight. */
const LIFETIME_MS = DAY;

/** What is permitted: the verb, then whatever pins it down, such as a run's id and the digest of its question. */
export type Act = readonly string[];

/** Returns the token. Only its digest is stored, so reading the state root does not yield one. */
export function issueToken(act: Act, now: Date, asker = ''): string {
  const token = randomHex(16);
  makePrivateDir(tokensDir());
  removeOlder(tokensDir(), LIFETIME_MS, now);
  writeFileSync(tokenPath(token, act), asker, { mode: 0o600 });
  return token;
}

/** True once for each token, and only for the act that it was issued for. */
export function redeemToken(token: string, act: Act, now: Date): boolean {
  removeOlder(tokensDir(), LIFETIME_MS, now);
  try {
    unlinkSync(tokenPath(token, act));
    return true;
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return false;
    throw error;
  }
}

/** Takes back the tokens of the dialogs that one agent has opened. */
export function revokeTokens(asker: string, now: Date): void {
  removeOlder(tokensDir(), LIFETIME_MS, now);
  for (const path of namesIn(tokensDir()).map((name) => join(tokensDir(), name))) {
    if (tolerating(['ENOENT'], () => readFileSync(path, 'utf8')) === asker) rmSync(path, { force: true });
  }
}

function tokenPath(token: string, act: Act): string {
  return join(tokensDir(), digestOf([token, ...act]));
}

function tokensDir(): string {
  return join(stateRoot(), 'permits');
}
