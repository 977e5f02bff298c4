import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { Failure, unlessThrown } from '../lib/errors.ts';
import { type Repo, tryParseRepo } from '../lib/repo.ts';
import { decodeText, inQuotes } from '../lib/text.ts';
import { namesIn } from './disk.ts';

/** The file that says whose folder this is. A slug cannot: `a-b/c` and `a/b-c` have the same one. */
export const CLAIM_NAME = '.repo.json';

const RUN_ID = /^[a-z0-9][\w.+-]{0,199}$/i;

export function stateRoot(): string {
  return resolve(process.env.SUPERHUMAN_HOME || join(homedir(), '.superhuman'));
}

/** The first repo with a slug gets `repos/owner-name`, and any other `repos/owner+name`. Creates nothing. */
export function repoDir(repo: Repo): string {
  const exact = reposPath(exactName(repo));
  if (existsSync(exact)) return exact;
  const slug = slugOf(repo);
  if (claimantOf(slug) === repo) return reposPath(slug);
  const namesakes = namesIn(reposPath()).filter((folder) => folder.toLowerCase() === slug);
  if (namesakes.length === 0) return reposPath(slug);
  const folder = namesakes.find((name) => claimantOf(name) === repo) ?? namesakes.find((name) => !claimantOf(name));
  return folder ? reposPath(folder) : exact;
}

/** Every repo that has state. */
export function knownRepos(): Repo[] {
  return [...new Set(namesIn(reposPath()).flatMap((folder) => claimantOf(folder) ?? []))].sort();
}

export function runDir(runId: string): string {
  return join(stateRoot(), 'runs', checkedRunId(runId));
}

export function logsDir(runId: string): string {
  return join(runDir(runId), 'logs');
}

/** Where housekeeping moves what is left of an ended run's folder. */
export function archiveDir(runId: string): string {
  return join(stateRoot(), 'archive', checkedRunId(runId));
}

export function clonesDir(): string {
  return join(stateRoot(), 'clones');
}

export function checkoutDir(runId: string): string {
  return join(clonesDir(), checkedRunId(runId));
}

export function cacheDir(repo: Repo): string {
  return join(stateRoot(), 'caches', exactName(repo));
}

/** The runtimes that we have installed, for all repos. Their commands can only read it. */
export function runtimesDir(): string {
  return join(stateRoot(), 'caches', 'runtimes');
}

/** Where a run's checks work, apart from its checkout. */
export function checkTreeDir(repo: Repo, runId: string): string {
  return join(cacheDir(repo), 'checks', checkedRunId(runId));
}

function checkedRunId(runId: string): string {
  if (RUN_ID.test(runId)) return runId;
  throw new Failure('bad-input', `${inQuotes(runId)} is not a run id.`, 'Use the id that `superhuman start` printed.');
}

function reposPath(folder = ''): string {
  return join(stateRoot(), 'repos', folder);
}

function slugOf(repo: Repo): string {
  return repo.replace('/', '-');
}

/** No owner or name holds a plus sign, so no two repos have the same exact name. */
function exactName(repo: Repo): string {
  return repo.replace('/', '+');
}

/** A folder from before there were claims is known by the `repo` in its files. */
function claimantOf(folder: string): Repo | undefined {
  const files = namesIn(reposPath(folder)).filter((name) => name.endsWith('.json'));
  for (const file of files.includes(CLAIM_NAME) ? [CLAIM_NAME] : files.sort()) {
    const path = reposPath(join(folder, file));
    const repo = unlessThrown(() => tryParseRepo(JSON.parse(decodeText(readFileSync(path), path)).repo));
    if (repo && [slugOf(repo), exactName(repo)].includes(folder.toLowerCase())) return repo;
  }
  return undefined;
}
