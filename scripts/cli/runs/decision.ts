// The approval screen in the person's own terminal.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { Question } from '../../../schemas/types/run.ts';
import { accountsOf } from '../../follow/account.ts';
import { linesOf } from '../../follow/inbox.ts';
import { withoutModel } from '../../follow/sync.ts';
import { withoutDelimiters } from '../../lib/delim.ts';
import { schemaFaults } from '../../lib/schema.ts';
import { printable } from '../../lib/terminal.ts';
import { aborting, approving, holding, type Move, submitting } from '../../runtime/moves.ts';
import type { Position } from '../../runtime/position.ts';
import { stepOf, walkOf } from '../../runtime/walk.ts';
import { describeCost } from '../../state/cost.ts';
import { readRun } from '../../state/runs.ts';
import { progress, report } from '../io.ts';
import { paintMarkdown } from '../paint.ts';
import { askInTerminal } from '../person.ts';
import { driveRun } from './driving.ts';
import type { RunOptions } from './options.ts';
import { declareInTerminal } from './own.ts';
import { runtime } from './runtime.ts';

const SKIP = { about: 'skip', note: 'The person chose to skip it.' };

export async function decideInTerminal(id: string, options: RunOptions): Promise<void> {
  const walkOn = (move?: Move): Promise<Position> => driveRun(id, options, { move, isNew: false });
  // The gate is asked first, so that the preview is of the text and the commit as they are now.
  let position = await walkOn();
  while (position.node === 'declare-work' && !position.question && !readRun(id).answer) {
    const declaration = await declareInTerminal(id);
    if (!declaration) break;
    position = await walkOn(declaration);
    if (!position.faults?.length) break;
    process.stderr.write(`${printable(withoutDelimiters(position.faults.join('\n')))}\n`);
  }
  while (position.question) {
    const choice = await choose(position, position.question);
    if (choice === 'leave') break;
    position = await walkOn(choice === 'look again' ? undefined : choice);
  }
  // No model is at hand here, so a run that needs one is the person's turn.
  const onward = withoutModel(position) ?? (position.status === 'answer' && holding('It can go on now.'));
  report(options, onward ? await walkOn(onward) : position, forPerson);
}

async function choose({ run_id }: Position, question: Question): Promise<Move | 'look again' | 'leave'> {
  const { answer } = stepOf(walkOf(readRun(run_id), runtime)).node;
  const takesRequests = answer !== undefined;
  const maySkip = takesRequests && schemaFaults(`answers/${answer}`, SKIP).length === 0;
  process.stderr.write(`${paintMarkdown(printable(readFileSync(question.preview, 'utf8')), process.stderr)}\n`);
  const choices = [
    '[y] approve',
    question.draft && '[e] edit the text',
    takesRequests && '[c] ask for changes',
    maySkip && '[s] skip this, and go on',
    '[d] decline',
    '[Enter] later',
  ];
  const menu = choices.filter(Boolean).join('  ');
  const key = (await askInTerminal(`${menu}\n> `)).toLowerCase();
  if (key === 'y' || key === 'yes') return approving(question.digest);
  if (key === 'd') return aborting({ outcome: 'declined', reason: 'It was declined.' });
  if (key === 's' && maySkip) return submitting({ text: JSON.stringify(SKIP) });
  if (key === 'c' && answer === 'own-work') return (await declareInTerminal(run_id)) ?? 'leave';
  if (key === 'c' && takesRequests) return requestChanges(answer);
  if (key !== 'e' || !question.draft) return 'leave';
  edit(question.draft);
  return 'look again';
}

async function requestChanges(answer: string): Promise<Move | 'leave'> {
  const note = await askInTerminal('What should change?\n> ');
  if (note === '') return 'leave';
  if (schemaFaults(`answers/${answer}`, { note }).length === 0) return submitting({ text: JSON.stringify({ note }) });
  const isText = /^t/i.test(await askInTerminal('Is that about the [c]ode or only the [t]ext? '));
  return submitting({ text: JSON.stringify({ about: isText ? 'text' : 'code', note }) });
}

/** As for git, the editor's name may hold arguments, so a shell reads it. The path stays an argument. */
function edit(path: string): void {
  const editor = process.env.VISUAL || process.env.EDITOR || 'vi';
  const { status } = spawnSync('sh', ['-c', `${editor} "$1"`, 'sh', path], { stdio: 'inherit' });
  if (status !== 0) progress(`The editor failed. You can edit ${path} yourself.`);
}

function forPerson({ run_id, question, ending, cost }: Position): string {
  if (ending && cost)
    return `Run ${run_id} has ended, and took ${describeCost(cost)}. ${withoutDelimiters(ending.reason)}`;
  if (question) return `Nothing more was sent. Run ${run_id} waits for your decision.`;
  const [account] = accountsOf([readRun(run_id)], runtime.now(), {});
  return account ? linesOf(account).join('\n') : '';
}
