// The person's verbs. Claude Code shows our reason in a dialog, and only a yes runs the command with its token.
import { isDialogTrusted } from '../lib/client.ts';
import { tryParseRepo } from '../lib/repo.ts';
import { printable } from '../lib/terminal.ts';
import { terminalCommand } from '../runtime/commands.ts';
import type { Act } from '../state/approval-tokens.ts';
import { storedRun } from '../state/unchecked.ts';
import { ask, deny, type Ruling } from './call.ts';

/** `act` is what a yes allows. */
type Dialog = Ruling & { act?: Act };

const ABOUT_A_REPO = new Map<string, (repo: string) => string>([
  ['trust', (repo) => `Trust ${repo}? Without a sandbox, its code can read and change all that you can.`],
  [
    'clear',
    (repo) => `Clear the alarm on ${repo}? A post there tried to redirect the agent. Read it before you agree.`,
  ],
]);

export function isPersonsVerb([verb = '', ...rest]: string[]): boolean {
  return (verb === 'approve' || ABOUT_A_REPO.has(verb)) && rest.join(' ') !== '--help';
}

/** Where a dialog might be skipped, none is opened. */
export function refuseDialog(args: string[]): Ruling | undefined {
  if (isDialogTrusted()) return undefined;
  const command = terminalCommand(...args);
  return deny(`This client cannot be relied on to ask the person. Give them this for their own terminal: ${command}`);
}

export function dialogFor([verb = '', ...rest]: string[]): Dialog {
  const refusal = refuseDialog([verb, ...rest]);
  if (refusal) return refusal;
  const operands = rest.filter((word) => word !== '--json');
  const question = ABOUT_A_REPO.get(verb);
  if (!question) return approval(/^--run[ =](\S+)$/.exec(operands.join(' '))?.[1]);
  const repo = operands.length === 1 ? tryParseRepo(operands[0] ?? '') : undefined;
  return repo ? asking(question(repo), [verb, repo]) : deny(`Name one repo: superhuman ${verb} OWNER/NAME.`);
}

function approval(id: string | undefined): Dialog {
  if (id === undefined) return deny('Name the run: superhuman approve --run ID.');
  const question = storedRun(id)?.question;
  if (!question) {
    return deny('Nothing in that run waits for approval. `superhuman next --run ID` says where it stands.');
  }
  return asking(`${question.summary}\nRead all of it first: ${question.preview}`, ['approve', id, question.digest]);
}

function asking(reason: string, act: Act): Dialog {
  return { ...ask(printable(reason)), act };
}
