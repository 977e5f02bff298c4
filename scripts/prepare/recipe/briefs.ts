import { aboutCheckout, checkoutOf } from '../../contribution/context.ts';
import { commands, statement } from '../../contribution/facts.ts';
import { openCheckout } from '../../git/checkout.ts';
import { type OptionalProse, ours, type Prose, paragraphs, prose, quote, section } from '../../lib/prose.ts';
import { abridged, clip, splitLines } from '../../lib/text.ts';
import { wasAnsweredEarly } from '../../runtime/early-answers.ts';
import { brief, type Reader, type Step } from '../../runtime/hook.ts';
import { guessRecipe } from './guess.ts';
import { isInput, keptRecipe } from './kept.ts';
import { obstacle, recipe } from './recipe.ts';
import { outlineOf, readWorkflows } from './workflows.ts';

const MAX_OUTLINE_LENGTH = 2200;
const MAX_TASKS_LENGTH = 1800;
const MAX_TASK_LENGTH = 160;
const MAX_FILES = 30;
export const MAX_OBSTACLE_LENGTH = 7000;

export const briefs = { commands: brief(recipeBrief), 'early-recipe': brief(earlyBrief) };

async function earlyBrief(step: Step): Promise<OptionalProse> {
  if ((await keptRecipe(step))?.isCurrent) return false;
  return section('The recipe', prose`Unless you found a ban, give it as "find-commands".`, await clues(step));
}

async function recipeBrief(step: Step, { isNew }: Reader): Promise<OptionalProse> {
  // The recipe came with the policy and was refused, so the clues have just been read.
  if (wasAnsweredEarly(step.run) && !isNew) return aboutCheckout(step);
  const why = obstacle.find(step);
  return paragraphs(
    why === undefined
      ? prose`Give the project's recipe.`
      : prose`The recipe needs another look:${quote(why, MAX_OBSTACLE_LENGTH)}\n${HOW_TO_REPAIR}`,
    statement.find(step) && prose`Your change is kept, and is checked once the recipe works. Do not edit it for this.`,
    aboutCheckout(step),
    await clues(step),
  );
}

export const HOW_TO_REPAIR = prose`Find the first cause, trying commands in the checkout if that helps. \
  Then replace or remove any step. Keys that you leave out keep their values. Give \`report\` or \`results\` if \
  tests ran and were not counted, and \`ask\` if only the person can help.`;

async function clues(step: Step): Promise<Prose> {
  const checkout = await openCheckout(checkoutOf(step));
  const guess = guessRecipe(checkout);
  const earlier = recipe.find(step)?.steps ?? (await keptRecipe(step))?.steps;
  const source = earlier ? 'The last recipe' : 'A guess from the manifests';
  const tasks = splitLines(guess.tasks ?? '').map((line) => clip(line.trim(), MAX_TASK_LENGTH));
  const files = checkout.paths.filter((path) => isInput(path) && !path.startsWith('.github/workflows/'));
  const sources = {
    'Run on a pull request': clip(outlineOf(readWorkflows(checkout).jobs), MAX_OUTLINE_LENGTH),
    Tasks: clip(tasks.join('\n').trim(), MAX_TASKS_LENGTH),
    'Files that say more': abridged(files, MAX_FILES).join(' '),
  };
  const shown = Object.entries(sources).flatMap(([title, text]) => (text === '' ? [] : `--- ${title}\n${text}`));
  return paragraphs(
    prose`${source}, whose keys stand unless you give them:${quote(JSON.stringify(earlier ?? guess.steps))}`,
    shown.length > 0 && prose`From ${ours(checkoutOf(step))}:${quote(shown.join('\n'), Number.POSITIVE_INFINITY)}`,
  );
}

/** For whoever is to change the code. */
export function aboutCommands(step: Step): OptionalProse {
  const example = recipe.find(step)?.steps.test_some;
  const checks = commands.of(step).flatMap(({ cmd, stage }) => (stage === 'setup' ? [] : cmd));
  const lines = [...checks, ...(example === undefined ? [] : [`# You can run one file, as in: ${example}`])];
  return prose`The run installs the packages, and checks your change with:${quote(lines.join('\n'))}`;
}
