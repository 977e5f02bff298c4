import { styleText } from 'node:util';
import { sandboxStatus } from '../../scripts/exec/sandbox/status.ts';
import { parseRepo } from '../../scripts/lib/repo.ts';
import { trustRepo } from '../../scripts/state/config.ts';

const COLOURS = {
  superhuman: 'cyan',
  'scripted model': 'yellow',
  'scripted person': 'green',
  'stand-in': 'magenta',
} as const;

export function say(who: keyof typeof COLOURS, words: string): void {
  console.log(`${styleText(COLOURS[who], who.padEnd(16))} ${words}`);
}

/** The sample project is our own code, so it is safe to run on a machine that has no sandbox. */
export async function trustUnlessSandboxed(repo: string): Promise<void> {
  if ((await sandboxStatus()).available) return;
  say('scripted person', `There is no sandbox here, so trusts ${repo}.`);
  trustRepo(parseRepo(repo));
}
