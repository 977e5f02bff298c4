import { dialectOf } from '../../languages/dialects.ts';
import { isDocPath, isTestPath } from '../../languages/paths.ts';
import type { Edit, Hunk } from './edits.ts';
import { type Slip, slip } from './edits.ts';

/** Within this many lines of real work, a formatter may have had to move things. */
const NEAR = 10;
/** This many far-off hunks in a file mean that a formatter ran over all of it. */
const MANY = 5;

/** In a chore, the reformatting may be the job. */
export function strayFormatting(edits: readonly Edit[], isChore: boolean): Slip[] {
  const changed = edits.filter(({ status }) => status === 'modified' || status === 'renamed');
  const hasWork = edits.some(({ hunks }) => hunks.some((hunk) => !isCosmetic(hunk)));
  const flipped = changed.filter(flipsLineEndings);
  const strays = changed
    .filter((edit) => hasWork && !flipped.includes(edit))
    .map((edit) => ({ edit, far: farHunks(edit) }));
  const isReformatted = ({ edit, far }: (typeof strays)[number]): boolean =>
    !isChore && dialectOf(edit.path) !== undefined && far.filter(keepsIndentation).length >= MANY;
  const placesOf = ({ edit, far }: (typeof strays)[number]): string[] => far.map(({ line }) => `${edit.path}:${line}`);
  const pathsOf = (some: Edit[]): string[] => some.map(({ path }) => path);
  // In a fixture, or in a change that does nothing else, the line endings may be the point.
  const isAccident = ({ path }: Edit): boolean => hasWork && (!isTestPath(path) || dialectOf(path) !== undefined);
  const remoded = changed.filter(({ modeChanged }) => modeChanged);
  return [
    ...slip('fault', 'Line endings changed. Put back the ones that the file had.', pathsOf(flipped.filter(isAccident))),
    ...slip('warning', 'Line endings changed.', pathsOf(flipped.filter((edit) => !isAccident(edit)))),
    ...slip(
      'fault',
      'Lines away from the change were reformatted. Put them back as they were.',
      strays.filter(isReformatted).flatMap(placesOf),
    ),
    ...slip(
      'warning',
      'Only white space changed here, away from the rest of the change.',
      strays.filter((it) => !isReformatted(it) && !isDocPath(it.edit.path)).flatMap(placesOf),
    ),
    ...slip('warning', 'The executable bit changed.', pathsOf(remoded)),
  ];
}

const squeezed = (lines: string[]): string => lines.join('').replace(/\s+/g, '');

function isCosmetic({ removed, added }: Hunk): boolean {
  return squeezed(removed) === squeezed(added);
}

/** A block that moved into or out of a condition changes depth far from the line that caused it. */
function keepsIndentation({ removed, added }: Hunk): boolean {
  return removed[0]?.search(/\S/) === added[0]?.search(/\S/);
}

function flipsLineEndings({ hunks }: Edit): boolean {
  const removed = new Set(hunks.flatMap((hunk) => hunk.removed));
  const flipped = (line: string): string => (line.endsWith('\r') ? line.slice(0, -1) : `${line}\r`);
  return (
    hunks.flatMap(({ added }) => added).filter((line) => !removed.has(line) && removed.has(flipped(line))).length > 1
  );
}

/** The cosmetic hunks that no chain of near hunks ties to real work. */
function farHunks({ hunks }: Edit): Hunk[] {
  const chains: Hunk[][] = [];
  let end = Number.NEGATIVE_INFINITY;
  for (const hunk of hunks) {
    if (hunk.line - end > NEAR) chains.push([]);
    chains.at(-1)?.push(hunk);
    end = hunk.line + hunk.added.length;
  }
  return chains.filter((chain) => chain.every(isCosmetic)).flat();
}
