import type { Plan } from '../../../schemas/types/answers/plan.ts';
import type { Change } from '../../git/change.ts';
import { ours, type Prose, prose, quoteCode } from '../../lib/prose.ts';
import { abridged } from '../../lib/text.ts';
import { generatedAmong } from '../../prepare/generated/files.ts';
import { missingChangelog } from './changelog.ts';
import { readEdits, type Slip, slip } from './edits.ts';
import { strayFormatting } from './formatting.ts';
import { leftovers } from './leftovers.ts';
import { falseNames } from './names.ts';

const MAX_PLACES = 8;

interface Subject {
  /** Its working tree is at the change's head. */
  checkout: string;
  change: Change;
  /** The commit's subject and body. */
  message: string;
  /** The plan's. A change of no stated kind is held to the rules for a fix. */
  kind?: Plan['kind'] | undefined;
}

export interface Drift {
  /** For the model, which must fix them. */
  faults: Prose[];
  /** For the person's preview. They hold outside text. */
  warnings: string[];
}

/** What has crept into a change, or dropped out of it, on its way to being published. */
export async function findDrift({ checkout, change, message, kind = 'fix' }: Subject): Promise<Drift> {
  const edits = await readEdits(checkout, change);
  const paths = edits.map(({ path }) => path);
  const generated = new Set((await generatedAmong(checkout, paths)).map(({ path }) => path));
  const written = edits.filter(({ path }) => !generated.has(path));
  const names = await falseNames(checkout, message, edits);
  const slips = [
    ...(await missingChangelog(checkout, change, kind)),
    ...strayFormatting(written, kind === 'chore'),
    ...(await leftovers(checkout, change, written)),
    ...slip(
      'fault',
      'The commit message tells of a change to these that the diff does not hold. Describe the change as it is now.',
      names.unchanged,
    ),
    ...slip('warning', 'The commit message names code that is in neither the change nor the repo.', names.unknown),
  ];
  const at = (level: Slip['level']): Slip[] => slips.filter((it) => it.level === level);
  return {
    faults: at('fault').map(
      ({ problem, places }) => prose`${ours(problem)}${quoteCode(abridged(places, MAX_PLACES).join('\n'))}`,
    ),
    warnings: at('warning').map(({ problem, places }) => `${problem} See ${abridged(places, MAX_PLACES).join('; ')}`),
  };
}
