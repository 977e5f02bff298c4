import type { Run } from '../../schemas/types/run.ts';
import { list, type OptionalProse, ours, type Prose, paragraphs, prose, section } from '../lib/prose.ts';
import { shellWord } from '../lib/terminal.ts';
import { conjoined } from '../lib/text.ts';
import { checkoutDir } from '../state/paths.ts';
import { writeRunFile } from '../state/run-files.ts';
import { command, submitCommand } from './commands.ts';
import { contractPieces } from './contract.ts';
import { askEarly, earlyNodes, wasAnsweredEarly } from './early-answers.ts';
import type { GraphNode, Named } from './graph.ts';
import { nodeOf } from './graph.ts';
import type { Brief, Reader, Step } from './hook.ts';
import { isFirstSight } from './seen.ts';
import { answerShape, rareShape } from './shape.ts';

/** Briefs stay under 20,000 characters, and a heading is still to come. */
const MAX_LENGTH = 19_500;

/** Where a subagent's `submit` leaves the brief that follows, for the model that started it. */
export const HANDED_BACK = 'brief.md';

type Seen = Pick<Run, 'contracts_shown'>;

/** A later node whose answer is wanted with this one, and what can be said of its task already. */
interface LaterStep {
  node: GraphNode;
  material: Prose;
}

/** The brief of an agent's node: the contracts that this context has not read, the data, and the answer's shape. */
export async function briefOf(step: Step, reader: Reader): Promise<Prose> {
  const { run, graph, node } = step;
  if (reader.isNew) run.contracts_shown = [];
  const driving = section('How a run works', ...unread(run, contractPieces(graph.contract)));
  const isDelegated = node.fresh && !run.inline;
  if (isDelegated && run.tries === 0) return paragraphs(driving, await delegation(step));
  const later = await laterSteps(step, reader);
  // After a subagent's refused answer the driver gets the step, in case the subagent gives up. It may never read it.
  const role = roleOf(isDelegated ? { contracts_shown: [] } : run, node, later);
  const hasData = run.faults && run.tries > 0 && !reader.isNew && !role && !wasAnsweredEarly(run);
  if (hasData) return retryBrief(step);
  const material = await materialOf(step, reader, later);
  const answer = answering(step, { later, material: paragraphs(role, material) });
  const around = (middle: OptionalProse): Prose =>
    paragraphs(driving, role, middle, run.tries > 0 && refusal(step), answer);
  const whole = around(material);
  if (String(whole).length <= MAX_LENGTH) return whole;
  const path = writeRunFile(run.id, 'material.md', String(material));
  return around(prose`The material for this step is long. Read all of it in ${ours(path)}`);
}

/** A later step whose brief has nothing to say is left for its own time. */
async function laterSteps(step: Step, reader: Reader): Promise<LaterStep[]> {
  const { run, graph, node } = step;
  const later: LaterStep[] = [];
  for (const [id, brief] of node.also) {
    const material = !earlyNodes(step).given.includes(id) && (await write(brief, step, reader));
    if (!material) continue;
    askEarly(run, id);
    later.push({ node: nodeOf(graph, id), material });
  }
  return later;
}

async function materialOf(step: Step, reader: Reader, later: LaterStep[]): Promise<Prose> {
  const { brief } = step.node;
  return paragraphs(brief && (await write(brief, step, reader)), ...later.map(({ material }) => material));
}

async function write(brief: Named<Brief>, step: Step, reader: Reader): Promise<OptionalProse> {
  return brief.write({ ...step, reader: { name: brief.name, declared: new Set(brief.needs) } }, reader);
}

/** The contracts of the node, and under a heading each those of the later ones. */
function roleOf(seen: Seen, node: GraphNode, later: LaterStep[]): OptionalProse {
  const own = unread(seen, piecesOf([node]));
  const others = later.map(({ node: next }) => {
    const texts = unread(seen, piecesOf([next]));
    return texts.length > 0 && prose`### For "${ours(next.id)}"\n${paragraphs(...texts)}`;
  });
  return section('Your role', ...own, ...others);
}

function piecesOf(nodes: GraphNode[]): Map<string, string> {
  return new Map(nodes.flatMap(({ contract = '', part }) => [...contractPieces(contract, part)]));
}

function unread({ contracts_shown: shown }: Seen, pieces: Map<string, string>): Prose[] {
  const fresh = [...pieces].filter(([key]) => !shown.includes(key));
  shown.push(...fresh.map(([key]) => key));
  return fresh.map(([, text]) => ours(text));
}

/** The subagent has its contract as its system prompt, and reads the rest from a file that the driver need not see. */
async function delegation(step: Step): Promise<Prose> {
  const { run, node } = step;
  const later = await laterSteps(step, { isNew: true });
  const otherRoles = piecesOf(later.map((one) => one.node).filter(({ contract }) => contract !== node.contract));
  const material = await materialOf(step, { isNew: true }, later);
  const task = paragraphs(
    material,
    ...[...otherRoles.values()].map(ours),
    prose`Begin each Bash call that works in the checkout with \`cd ${ours(shellWord(checkoutDir(run.id)))} &&\`.`,
    answering(step, { later, material, flags: ['--hand-back'] }),
  );
  const taskPath = writeRunFile(run.id, `task-${node.id}.md`, `${task}\n`);
  const nextPath = writeRunFile(run.id, HANDED_BACK, `No answer has been accepted. Run ${command('next', run)}.\n`);
  return prose`A fresh subagent takes this step. Start \`superhuman:${ours(node.contract ?? '')}\` with this \
    prompt and nothing more:

    Read ${ours(taskPath)} and do what it says.

Its report says what to do next. If it does not, read your next brief in ${ours(nextPath)}
If you cannot start subagents, run ${command('next', run, '--inline')} and take the step yourself.`;
}

interface Asked {
  later?: LaterStep[];
  material?: Prose;
  flags?: string[];
}

function answering(step: Step, { later = [], material, flags = [] }: Asked): OptionalProse {
  const { run, node } = step;
  const laterAnswers = Object.fromEntries(later.map(({ node }) => [node.id, node.answer ?? '']));
  const answers = [node.answer ?? '', ...Object.values(laterAnswers)];
  const known = [...new Set(answers)].filter((name) => !isFirstSight(step, `answer: ${name}`));
  // A refused answer is given again whole, so the rare keys that it has count as named.
  const given = Object.keys(run.early?.[node.id]?.value ?? {}).map((key) => `\`${key}\``);
  const brief = [paragraphs(material, refusal(step)), ...given].join('\n');
  return section(
    'Answer',
    isFirstSight(step, 'how to answer') && prose`Submit plain JSON of this shape, with \\u0027 for an apostrophe.`,
    submitCommand(run, answerShape(node.answer ?? '', { later: laterAnswers, known, brief }), ...flags),
    keptAnswers(step),
  );
}

function keptAnswers(step: Step): OptionalProse {
  const kept = earlyNodes(step).given.map((id) => `"${id}"`);
  return kept.length > 0 && prose`What you gave as ${ours(conjoined(kept))} is kept. Give it again only to change it.`;
}

function refusal({ run }: Step): OptionalProse {
  return section('The last answer was refused', list((run.faults ?? []).map(ours)));
}

/** All that a reader needs who has the brief already. */
export function retryBrief(step: Step, ...flags: string[]): Prose {
  const { run, node } = step;
  const left = node.tries - run.tries;
  if (wasAnsweredEarly(run)) return paragraphs(refusal(step), answering(step, { flags }));
  const more = rareShape(node.answer ?? '', (run.faults ?? []).join('\n'));
  return paragraphs(
    refusal(step),
    prose`Fix that and submit again in the same way. Tries left: ${left}.`,
    more !== undefined && prose`Those keys: ${ours(more)}`,
    keptAnswers(step),
  );
}
