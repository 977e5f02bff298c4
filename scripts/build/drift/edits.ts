import { type Change, type ChangedFile, diffByContent } from '../../git/change.ts';

export interface Hunk {
  /** Where it starts in the new file. */
  line: number;
  removed: string[];
  added: string[];
}

export interface Edit extends Omit<ChangedFile, 'added' | 'removed'> {
  modeChanged: boolean;
  hunks: Hunk[];
}

/** What a change did to each file, line by line. Lines keep their carriage returns. */
export async function readEdits(checkout: string, { base, head, files }: Change): Promise<Edit[]> {
  const patch = await diffByContent(checkout, ['--patch', '--unified=0', '--end-of-options', base, head, '--']);
  const edits = files.map((file): Edit => ({ ...file, modeChanged: false, hunks: [] }));
  let index = -1;
  let header = '';
  let hunk: Hunk | undefined;
  for (const line of patch.split('\n')) {
    const edit = edits[index];
    if (line.startsWith('diff --git ')) {
      // Files come in the order of the change. One that became a link comes twice.
      if (line !== header) index++;
      header = line;
      hunk = undefined;
    } else if (line.startsWith('@@')) {
      hunk = { line: Number(/\+(\d+)/.exec(line)?.[1]), removed: [], added: [] };
      edit?.hunks.push(hunk);
    } else if (line.startsWith('+')) hunk?.added.push(line.slice(1));
    else if (line.startsWith('-')) hunk?.removed.push(line.slice(1));
    else if (edit && line.startsWith('old mode ')) edit.modeChanged = true;
  }
  return edits;
}

export function addedLines({ hunks }: Edit): { line: number; text: string }[] {
  return hunks.flatMap(({ line, added }) => added.map((text, offset) => ({ line: line + offset, text })));
}

export interface Slip {
  /** A fault must be fixed. A warning may well be meant, so it is only shown to the person. */
  level: 'fault' | 'warning';
  /** Our own sentence. Whatever comes from the repo or the model goes in `places`. */
  problem: string;
  places: string[];
}

/** A slip, if it has any place. */
export function slip(level: Slip['level'], problem: string, places: string[]): Slip[] {
  return places.length > 0 ? [{ level, problem, places: [...new Set(places)] }] : [];
}
