// How the model is told of probes, and what it is shown of one that ran.

import { dirname } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { tryGit } from '../git/git.ts';
import { type OptionalProse, ours, type Prose, paragraphs, prose, quoteCode, section } from '../lib/prose.ts';
import type { Step } from '../runtime/hook.ts';
import { COMPILED_PROBE, endOf, type Probe, type ProbeResult, type Side } from './probe.ts';

const MAX_SHOWN = 8000;

/** Enough for a small grid to be shown whole, with its differences marked. */
const CONTEXT_LINES = 25;

export async function describeProbe(probe: Probe, sides: readonly Side[]): Promise<Prose> {
  const results = sides.flatMap((side) => (probe[side] ? { side, ...probe[side] } : []));
  const ends = results.map((result) => `On the ${result.side}: ${endOf(result)}.`);
  const [first, second] = results;
  const difference = first && second && (await differenceOf(first, second));
  const shown = difference || first?.output.trimEnd() || '';
  const heading = difference ? prose`The output differs (- base, + head):` : second && prose`The output is the same:`;
  return paragraphs(
    ours(`Probe ${probe.id}. ${ends.join(' ')}`),
    shown !== '' && prose`${heading}${quoteCode(shown, MAX_SHOWN)}`,
    shown.length > MAX_SHOWN && ours(`It is cut short. All of it is in ${results.map(({ log }) => log).join(' and ')}`),
  );
}

async function differenceOf(base: ProbeResult, head: ProbeResult): Promise<string> {
  const hunks = async (context: number): Promise<string> => {
    const flags = ['--no-index', '--no-ext-diff', '--no-textconv', '--no-color', '--text', `--unified=${context}`];
    const { stdout } = await tryGit(dirname(base.log), ['diff', ...flags, '--', base.log, head.log]);
    const patch = stdout.slice(stdout.search(/^@@/m));
    // Colours are noise, unless nothing else differs.
    return base.output === head.output ? patch : stripVTControlCharacters(patch);
  };
  const roomy = await hunks(CONTEXT_LINES);
  return roomy.length <= MAX_SHOWN ? roomy : hunks(0);
}

export function aboutProbes({ run }: Step): OptionalProse {
  const id = ours(run.id);
  return section(
    'Probes',
    prose`\`\`\`
superhuman probe --run ${id} <<'PROBE'
cat > FILE <<'EOF'
A scratch program, in any language. If it is compiled, to ${ours(COMPILED_PROBE)}
EOF
THE COMMAND THAT RUNS IT
PROBE
\`\`\``,
    prose`This runs the lines at the top of a built copy of the base and of the head, and prints the probe's id and \
      how the outputs differ. Nothing that they write is kept. Flags: \`--on base|head\`, \`--timeout SECONDS\` (60).`,
  );
}
