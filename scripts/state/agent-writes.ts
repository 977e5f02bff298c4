// What `superhuman state` lets an agent do: less than our own code may, and from text that nobody has checked.
import { closest } from 'fastest-levenshtein';
import type { ScoreEntry } from '../../schemas/types/current_contribution.ts';
import { Failure, unlessThrown } from '../lib/errors.ts';
import { readPluginFile } from '../lib/plugin.ts';
import { tryParseRepo } from '../lib/repo.ts';
import { clip, inQuotes } from '../lib/text.ts';
import { markUnconfirmed } from './flake-entries.ts';
import { json } from './formats.ts';
import { appendScore, notHolding, readLease } from './lease.ts';
import { recordMistake } from './mistakes.ts';
import { type Place, readState, statePath, summarize } from './read.ts';
import { FILE_NAMES, type FileName, rowOf } from './registry.ts';
import { AGENTS, ORCHESTRATOR, type Role, SCORER } from './roles.ts';
import { appendAll, requireOwner, type Writer, writeState } from './state.ts';
import { parseFor, withFolderLock } from './store.ts';

export interface Request extends Place {
  role?: string;
  /** For an entry in mistakes.md. */
  tag?: string;
  now: Date;
}

const SHORT_ROLES = new Map([
  ['scorer', SCORER],
  ['orchestrator', ORCHESTRATOR],
]);

export function parseFileName(text: string): FileName {
  return oneOf(FILE_NAMES, text, 'a state file');
}

export function writeAsAgent(name: FileName, text: string, request: Request): void {
  const writer = writerFor(name, request);
  requireOwner(name, writer.role);
  const content = parseFor(name, text);
  requireOwnRepo(name, content, writer);
  if (rowOf(name).format.schema === 'rule_card') requirePlainCards(content as object[]);
  whileHolding(name, writer, () => {
    for (const key of rowOf(name).codeOnlyKeys ?? []) {
      Reflect.set(content as object, key, Reflect.get(Object(readState(name, writer)), key));
    }
    writeState(name, content, writer);
  });
}

export function appendAsAgent(name: FileName, text: string, request: Request): void {
  const writer = writerFor(name, request);
  const { repo, role } = writer;
  if (text.trim() === '') throw new Failure('bad-input', 'There is nothing to append.', 'Send it on standard input.');
  whileHolding(name, writer, () => {
    if (name === 'current_contribution.json' && repo) appendScore({ ...writer, repo }, parseScore(text, role));
    else if (name === 'mistakes.md' && repo)
      recordMistake({ tag: request.tag ?? role, message: text }, { ...writer, repo });
    else if (name === 'flake_signatures.md') appendAll(name, [markUnconfirmed(text)], writer);
    else appendAll(name, entriesIn(name, text), writer);
  });
}

function writerFor(name: FileName, { role, repo, run, now }: Request): Writer & { now: Date } {
  const { codeOnly, kind, owner, appenders } = rowOf(name);
  const path = statePath(name, { repo, run });
  if (kind === 'user') throw new Failure('refused', `${name} is the person's own.`, `Ask them to edit ${path}.`);
  if (codeOnly) throw new Failure('refused', `Only a run itself writes ${name}.`, 'Use `superhuman submit`.');
  if (role === undefined && appenders !== AGENTS) {
    throw new Failure('bad-input', `A change to ${name} needs a role.`, `Name it with --as; the owner is ${owner}.`);
  }
  const typed = role?.toLowerCase().replace(/^superhuman:/, '') ?? owner;
  return { role: oneOf([...AGENTS, 'user'], SHORT_ROLES.get(typed) ?? typed, 'a role'), repo, run, now };
}

function requireOwnRepo(name: FileName, content: object | string, { repo }: Place): void {
  const named = (content as { repo?: unknown }).repo;
  if (rowOf(name).scope !== 'repo' || typeof named !== 'string' || tryParseRepo(named) === repo) return;
  const reason = `The content for ${name} is about ${inQuotes(named)}, not ${repo}.`;
  throw new Failure('bad-input', reason, 'Correct it or --repo; nothing was written.');
}

/** Any other file may gain a field, but one that a card gains could be something to execute. */
function requirePlainCards(cards: object[]): void {
  const { properties } = JSON.parse(readPluginFile('schemas/rule_card.schema.json'));
  const stray = cards.flatMap(Object.keys).find((key) => !Object.hasOwn(properties, key));
  if (stray === undefined) return;
  const reason = `A card has no field ${inQuotes(stray)}.`;
  throw new Failure('bad-input', reason, 'Leave it out; nothing was written.');
}

/** Our code may write for a parked run. An agent that names a run must be working under its lease. */
function whileHolding(name: FileName, { repo, run }: Writer, write: () => void): void {
  withFolderLock(name, { repo, run }, () => {
    if (rowOf(name).scope === 'repo' && repo && run && readLease(repo)?.run_id !== run) throw notHolding(repo, run);
    write();
  });
}

function entriesIn(name: FileName, text: string): Parameters<typeof appendAll>[1] {
  if (rowOf(name).kind !== 'log' || rowOf(name).format.name === 'markdown') return [text];
  return parseFor(name, onOneLine(text)) as Parameters<typeof appendAll>[1];
}

/** One value may be spread over several lines, as `jq` prints it. */
function onOneLine(text: string): string {
  return unlessThrown(() => JSON.stringify(JSON.parse(text))) ?? text;
}

function parseScore(text: string, role: Role): ScoreEntry {
  if (role !== SCORER && role !== ORCHESTRATOR) {
    throw new Failure('refused', `${role} may not append a score.`, `Leave that to ${SCORER}.`);
  }
  const { content, faults } = json<ScoreEntry>('current_contribution#/properties/scores/items').parseTyped(text);
  if (content) return content;
  throw new Failure('bad-input', `The score is not valid: ${summarize(faults)}.`, 'Correct it; nothing was written.');
}

function oneOf<T extends string>(known: T[], text: string, what: string): T {
  const found = known.find((name) => name === text);
  if (found) return found;
  const typed = clip(text, 80);
  throw new Failure('bad-input', `${inQuotes(text)} is not ${what}.`, `Did you mean ${closest(typed, known)}?`);
}
