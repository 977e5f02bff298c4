import { readdirSync } from 'node:fs';
import { parse } from 'node:path';
import type { Call } from '../playground/demo/players.ts';
import type { StandIn } from '../playground/github/stand-in.ts';
import { pluginPath, readContract, readPluginFile } from '../scripts/lib/plugin.ts';

export interface Cost {
  /** Of commands and contracts. A subagent's counts each time that one is started. */
  contractBytes?: number;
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
  megabytes?: number;
}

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
  return {
    contractBytes: bytesOf([readPluginFile('commands', `${command}.md`), ...contracts]),
    calls: calls.filter(({ args }) => !args.includes('--continue')).length,
    files: briefs.filter((brief) => /read your next brief in|Read all of it in/.test(brief)).length,
  };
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
