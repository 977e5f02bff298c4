// The Claude Code that started this process, as it tells its hooks and commands.
import { isOlder } from './text.ts';

/** The release that the tests start. */
export const TESTED_CLAUDE = '2.1.358';

/** Editors have been seen to skip a hook's question, and a program that hosts Claude Code may answer it by itself. */
const CLIENTS_THAT_ASK = ['cli', 'claude-desktop'];

/** Whether a hook's `ask` is sure to reach the person. Older releases skipped it in some permission modes. */
export function isDialogTrusted(): boolean {
  const { CLAUDE_CODE_ENTRYPOINT: client, AI_AGENT = '' } = process.env;
  const version = /^claude-code_(\d+-\d+-\d+)/.exec(AI_AGENT)?.[1]?.replaceAll('-', '.');
  return (!client || CLIENTS_THAT_ASK.includes(client)) && !(version && isOlder(version, TESTED_CLAUDE));
}
