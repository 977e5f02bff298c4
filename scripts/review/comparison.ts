// A reviewer tries far more inputs than the tests hold, which is worth one sentence to the maintainers.
import { readEdits } from '../build/drift/edits.ts';
import { falseNames } from '../build/drift/names.ts';
import { changeOf, checkoutOf } from '../contribution/context.ts';
import { oneLine } from '../lib/text.ts';
import type { Step } from '../runtime/hook.ts';
import type { Probe } from './probe.ts';

/** What GitHub would act on, or hide. */
const ACTIVE = /[@#<]|\]\(|:\/\/|\bGH-\d/i;
const FIGURE = /\d+(?:,\d{3})*(?:\.\d+)?/g;

/** The sentence, if the probes of this head bear out its figures and names. It is not worth a second try. */
export async function soundComparison(step: Step, words: string, probes: Probe[]): Promise<string | undefined> {
  const ran = probes.filter(({ head }) => head);
  if (ran.length === 0 || ACTIVE.test(words)) return undefined;
  const recorded = ran
    .flatMap(({ script, base, head }) => [script, ...[base, head].map((one) => one?.output)])
    .join('\n');
  const known = new Set([...figuresIn(recorded), ...(recorded.match(/\d+/g) ?? [])]);
  if (!figuresIn(words).every((figure) => known.has(figure))) return undefined;
  const checkout = checkoutOf(step);
  const { unchanged, unknown } = await falseNames(
    checkout,
    words,
    await readEdits(checkout, await changeOf(step)),
    recorded,
  );
  return unchanged.length + unknown.length === 0 ? oneLine(words) : undefined;
}

function figuresIn(text: string): string[] {
  return (text.replace(/(?<=\d)_(?=\d)/g, '').match(FIGURE) ?? []).map((figure) => figure.replaceAll(',', ''));
}
