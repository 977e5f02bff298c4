// A figure or an output that a text quotes must be one that was recorded.
import { parseMarkdown } from '../../lib/markdown.ts';
import { splitLines } from '../../lib/text.ts';

/** It points at the sentences whose figures are then checked. */
const OF_MEASUREMENT =
  /\b(?:faster|slower|quicker|speed-?up|benchmarks?|timings?|took|takes?|measured|r[au]ns? in|(?:down|up) from)\b/i;
const QUANTITY = /(?<![\w.])(\d[\d,]*(?:\.\d+)?) ?(?:([x×%]|times)|[nµum]?s|(?:milli)?seconds?|[kmg]i?b|ops)(?!\w)/gi;
const NUMBER = /\d[\d,]*(?:\.\d+)?/g;
const OUTPUT_BLOCKS = ['console', 'output', 'text', 'log'];

/** The sentences and lines of output that neither the probes nor `context`, such as the issue, bear out. */
export function unrecorded(markdown: string, sentences: readonly string[], probes: string, context = ''): string[] {
  const recorded = `${probes}\n${context}`;
  const numbers = (probes.match(NUMBER) ?? []).map(toNumber);
  // A timing or a size may be rounded. A ratio is the writer's own sum, unless it was printed.
  const isRecorded = ([words = '', figure = '', ratio]: string[]): boolean => {
    const digits = Math.min(figure.split('.')[1]?.length ?? 0, 20);
    const isRounded = !ratio && numbers.some((number) => Number(number.toFixed(digits)) === toNumber(figure));
    return isRounded || [...recorded.matchAll(QUANTITY)].some(([quantity]) => quantity === words);
  };
  const measurements = sentences.filter((sentence) => OF_MEASUREMENT.test(sentence));
  const output = parseMarkdown(markdown)
    .filter(({ type, info }) => type === 'fence' && OUTPUT_BLOCKS.includes(info.trim()))
    .flatMap(({ content }) => splitLines(content).map((line) => line.trim().replace(/^\$ /, '')));
  return [
    ...measurements.filter((one) => ![...one.matchAll(QUANTITY)].every(isRecorded)),
    ...output.filter((line) => !recorded.includes(line)),
  ];
}

function toNumber(figure: string): number {
  return Number(figure.replaceAll(',', ''));
}
