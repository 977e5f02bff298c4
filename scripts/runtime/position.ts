import type { Ending, Question, Waiting } from '../../schemas/types/run.ts';
import type { Action } from '../github/outbox/actions.ts';
import { sentSince } from '../github/outbox/journal.ts';
import { isDialogTrusted } from '../lib/client.ts';
import { list, ours, type Prose, paragraphs, prose, quote } from '../lib/prose.ts';
import { type Cost, costOf, describeCost } from '../state/cost.ts';
import { checkoutDir } from '../state/paths.ts';
import { targetOf } from '../state/runs.ts';
import { briefOf } from './brief.ts';
import { command, submitCommand, terminalCommand } from './commands.ts';
import { earlyNodes } from './early-answers.ts';
import type { GraphNode } from './graph.ts';
import type { Reader, Step } from './hook.ts';
import { unseen } from './seen.ts';
import { answerShape } from './shape.ts';

/** Where a run stands, as the run verbs report it. */
export interface Position {
  run_id: string;
  repo: string;
  node: string;
  actor: GraphNode['actor'];
  /** `answer`: the model's move. `working`: code is still at it. */
  status: 'answer' | 'working' | 'waiting' | 'ended';
  brief: Prose;
  /** The later nodes whose answers the brief asks for too. */
  also?: string[];
  checkout: string;
  iteration: number;
  score?: number;
  faults?: string[];
  waiting?: Waiting;
  question?: Question;
  ending?: Ending;
  /** Given with the ending. */
  cost?: Cost;
  pr_url?: string;
}

/** What the command that asks has seen of the walk. */
interface Call {
  isBusy: boolean;
  since: Date;
}

const DEEDS: Partial<Record<Action['kind'], string>> = {
  push: 'pushed',
  'open-pull-request': 'opened the pull request',
  'edit-pull-request': 'edited its text',
  'mark-ready': 'marked it ready for review',
  'convert-to-draft': 'made it a draft',
  'close-pull-request': 'closed it',
  'open-issue': 'opened the issue',
  comment: 'commented',
  reply: 'replied',
};

export async function positionOf(step: Step, reader: Reader, { isBusy, since }: Call): Promise<Position> {
  const { run, node } = step;
  const status = isBusy ? 'working' : ({ active: 'answer', parked: 'waiting', ended: 'ended' } as const)[run.status];
  const body = { answer: () => briefOf(step, reader), working, waiting, ended }[status];
  const deeds = [...new Set(sentSince(run.id, since))].flatMap((kind) => DEEDS[kind] ?? []);
  const text = await body(step);
  const { asked, given } = earlyNodes(step);
  const also = asked.filter((id) => node.also.has(id) && !given.includes(id));
  return {
    run_id: run.id,
    repo: run.repo,
    node: node.id,
    actor: node.actor,
    status,
    brief: paragraphs(
      ours(`# Run ${run.id} on ${targetOf(run)}: ${status === 'ended' ? status : node.id}`),
      deeds.length > 0 && ours(`Done on GitHub just now: ${deeds.join(', ')}.`),
      text,
    ),
    also: status === 'answer' && also.length > 0 ? also : undefined,
    checkout: checkoutDir(run.id),
    iteration: run.iteration,
    score: run.scores.at(-1)?.final,
    faults: run.faults,
    waiting: run.waiting,
    question: status === 'waiting' ? run.question : undefined,
    ending: status === 'ended' ? run.ending : undefined,
    cost: status === 'ended' ? costOf(run) : undefined,
    pr_url: run.pull_request?.url,
  };
}

function working({ run }: Step): Prose {
  const next = command('next', run, '--continue');
  return prose`This step is still running. Leave the checkout alone, and wait with ${next}.`;
}

function waiting(step: Step): Prose {
  const { run } = step;
  const reason = run.failure
    ? prose`The run was stopped by an error:${quote(run.waiting?.reason ?? '')}`
    : ours(run.waiting?.reason ?? '');
  return paragraphs(
    reason,
    list((run.faults ?? []).map(ours)),
    run.question && !run.failure
      ? asking(step, run.question)
      : prose`Tell the person, and stop. Later, ${command('next', run)} looks again.`,
  );
}

function asking(step: Step, { summary, preview, draft }: Question): Prose {
  const { run, node } = step;
  if (run.driver_id) {
    return prose`Only the main conversation can ask the person. Report that the run waits for them, and stop.`;
  }
  const inTerminal = terminalCommand('approve', '--run', run.id);
  const [ifRefused, ifDropped] = unseen(
    step,
    prose`If they say no or nobody is there, stop: they can approve later in their own terminal, with ${inTerminal}.`,
    prose`If they want to drop it: ${command('abort', run)}.`,
  );
  return paragraphs(
    prose`The person is being asked:${quote(summary)}`,
    list([
      prose`Tell them that in a few lines, and that all of it is in ${ours(preview)}`,
      draft !== undefined && prose`They can edit the text in ${ours(draft)}`,
      isDialogTrusted()
        ? prose`Then run ${command('approve', run)}, which shows them a dialog. ${ifRefused}`
        : prose`This client cannot be relied on to ask them. Give them this for their own terminal, and stop: \
          ${inTerminal}`,
      ifDropped,
      node.answer !== undefined && prose`If they ask for changes:\n${submitCommand(run, answerShape(node.answer))}`,
    ]),
  );
}

function ended({ run }: Step): Prose {
  return paragraphs(
    run.ending && prose`The outcome is ${run.ending.outcome}. ${ours(run.ending.reason)}`,
    prose`The run has ended, and took ${ours(describeCost(costOf(run)))}. Tell the person both, in a few lines.`,
  );
}
