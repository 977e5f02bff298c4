import type { Run } from '../../schemas/types/run.ts';
import { list, type OptionalProse, ours, type Prose, paragraphs, prose, section } from '../lib/prose.ts';
import { writeRunFile } from '../state/run-files.ts';
import { command, submitCommand } from './commands.ts';
import { contractPieces } from './contract.ts';
import type { Reader, Step } from './hook.ts';

/** Briefs stay under 20,000 characters, and a heading is still to come. */
const MAX_LENGTH = 19_500;

/** Where a subagent's `submit` leaves the brief that follows, for the model that started it. */
export const HANDED_BACK = 'brief.md';

/** The brief of an agent's node: the contracts that this context has not read, the data, and the answer's shape. */
export async function briefOf(step: Step, reader: Reader): Promise<Prose> {
  const { run, graph, node } = step;
  if (reader.isNew) run.contracts_shown = [];
  const driving = section('How a run works', ...unread(run, contractPieces(graph.contract)));
  const isDelegated = node.fresh && !run.inline;
  if (isDelegated && run.tries === 0) return paragraphs(driving, await delegation(step));
  // After a subagent's answer was refused, the driver gets the step in case the subagent gives up. It may never read it.
  const pieces = contractPieces(node.contract ?? '', node.part);
  const role = section('Your role', ...(isDelegated ? [...pieces.values()].map(ours) : unread(run, pieces)));
  // The data was in the brief before this one.
  if (run.faults && run.tries > 0 && !reader.isNew && !role) return retryBrief(step);
  const material = await node.brief?.(step, reader);
  const around = (middle: OptionalProse): Prose =>
    paragraphs(driving, role, middle, run.tries > 0 && refusal(step), answering(step));
  const whole = around(material);
  if (String(whole).length <= MAX_LENGTH) return whole;
  const path = writeRunFile(run.id, 'material.md', String(material));
  return around(prose`The material for this step is long. Read all of it in ${ours(path)}`);
}

function unread({ contracts_shown: shown }: Run, pieces: Map<string, string>): Prose[] {
  const fresh = [...pieces].filter(([key]) => !shown.includes(key));
  shown.push(...fresh.map(([key]) => key));
  return fresh.map(([, text]) => ours(text));
}

/** The subagent has its contract as its system prompt, and reads the rest from a file that the driver need not see. */
async function delegation(step: Step): Promise<Prose> {
  const { run, node } = step;
  const task = paragraphs(
    await node.brief?.(step, { isNew: true }),
    prose`Run the project's commands, and git, only as ${command('run', run, '--', 'COMMAND')}, without shell syntax.`,
    answering(step, '--hand-back'),
  );
  const taskPath = writeRunFile(run.id, `task-${node.id}.md`, `${task}\n`);
  const nextPath = writeRunFile(run.id, HANDED_BACK, `No answer has been accepted. Run ${command('next', run)}.\n`);
  return prose`An author is a poor judge of its own work, so a fresh subagent takes this step. Start \
    \`superhuman:${ours(node.contract ?? '')}\` with this prompt and nothing more:

    Read ${ours(taskPath)} and do what it says.

When it has reported, read your next brief in ${ours(nextPath)}
If you cannot start subagents, run ${command('next', run, '--inline')} and take the step yourself.`;
}

function answering({ run, node }: Step, ...flags: string[]): OptionalProse {
  return section(
    'Answer',
    prose`Submit plain JSON of this shape. A \`?\` marks a key that can be left out.`,
    submitCommand(run, node.answer ?? '', ...flags),
  );
}

function refusal({ run }: Step): OptionalProse {
  return section('The last answer was refused', list((run.faults ?? []).map(ours)));
}

/** All that a reader needs who has the brief already. */
export function retryBrief(step: Step): Prose {
  const left = step.node.tries - step.run.tries;
  return paragraphs(refusal(step), prose`Fix that and submit again in the same way. Tries left: ${left}.`);
}
