import { readdirSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import type { Call } from '../playground/demo/players.ts';
import type { StandIn } from '../playground/github/stand-in.ts';
import { pluginPath, readContract, readPluginFile } from '../scripts/lib/plugin.ts';
import { runDir } from '../scripts/state/paths.ts';

export interface Cost {
  /** Of commands and contracts. A subagent's counts each time that one is started. */
  contractBytes?: number;
  /** All that the driving model is given to read, contracts included. */
  briefBytes?: number;
  /** The same for its subagents. */
  subagentBytes?: number;
  /** That the driving model submits. */
  answers?: number;
  /** Of the project's whole test suite. */
  suiteRuns?: number;
  /** By the model and its subagents, besides waiting. */
  calls?: number;
  /** Files that the driving model is told to read in place of a printed brief. */
  files?: number;
  /** That count against GitHub's rate limit, which a 304 does not. */
  requests?: number;
  /** Further requests, which only look at an open pull request or a watched repo. */
  polls?: number;
  /** Of GraphQL's rate limit. */
  points?: number;
  /** That the largest query asks for. */
  nodes?: number;
  /** That notify people, which an edit does not. */
  comments?: number;
  /** Of all our comments on a thread, at their longest, before anything is unfolded. */
  charactersInView?: number;
  /** The briefs, and the files that they say to read whole. */
  readBytes?: number;
  /** Elapsed in all its commands, as a multiple of `node -e 0`. */
  times?: number;
  megabytes?: number;
}

const FILE_TO_READ = /Read (?:all of it|the whole thread) in (\S+\.md)/g;
const ROLES = readdirSync(pluginPath('agents')).map((file) => parse(file).name);

export function readingOf(command: string, calls: Call[]): Cost {
  const briefs = calls.map(({ position }) => position.brief);
  // A subagent reads its whole contract, and the driving model the pieces that a brief holds.
  const contracts = briefs.flatMap((brief) =>
    ROLES.flatMap((role) => {
      const pieces = readContract(role).split(/\n+## .*\n+/);
      return brief.includes(`\`superhuman:${role}\``) ? pieces : pieces.filter((piece) => brief.includes(piece));
    }),
  );
  const delegations = calls.filter(({ task }) => task !== undefined);
  const prompts = delegations.flatMap(({ position, task = '' }) => [
    task,
    ...ROLES.filter((role) => position.brief.includes(`\`superhuman:${role}\``)).map(readContract),
  ]);
  const commandText = readPluginFile('commands', `${command}.md`);
  return {
    contractBytes: bytesOf([commandText, ...contracts]),
    briefBytes: bytesOf([commandText, ...briefs]),
    subagentBytes: bytesOf(prompts),
    answers: calls.filter(({ args }) => args[0] === 'submit').length - delegations.length,
    calls: calls.filter(({ args }) => !args.includes('--continue')).length,
    files: briefs.filter((brief) => brief.includes('Read all of it in')).length + handedBack(calls),
  };
}

/** The texts of the files that a brief says to read whole. The next brief may overwrite them. */
export function materialOf(brief: string): string[] {
  return [...brief.matchAll(FILE_TO_READ)].map(([, path = '']) => readFileSync(path, 'utf8'));
}

/** A subagent passes on a brief that asks for no answer. Any other is left in a file. */
function handedBack(calls: Call[]): number {
  const rests = calls.filter(({ position }) => position.status !== 'working');
  return rests.filter(({ position }, index) => position.status === 'answer' && rests[index - 1]?.task).length;
}

/** Counted from the run's logs, each of which npm begins with the name of the script. */
export function suiteRunsOf(run: string): number {
  const folder = join(runDir(run), 'logs');
  const logs = readdirSync(folder).filter((name) => name.endsWith('.log'));
  return logs.filter((name) => /^> \S+ test$/m.test(readFileSync(join(folder, name), 'utf8'))).length;
}

export function trafficOf(hub: StandIn, pollNames: string[] = []): Cost {
  const sent = hub.requests.filter(({ kind }) => kind !== 'git');
  const polls = sent.filter(({ name, status }) => pollNames.includes(name) || status === 304).length;
  const nodes = Math.max(0, ...sent.map(({ nodes = 0 }) => nodes));
  return { requests: sent.length - polls, polls, points: hub.counts().points, nodes };
}

export function bytesOf(texts: string[]): number {
  return Buffer.byteLength(texts.join(''));
}
