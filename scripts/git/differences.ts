import { git, splitNul } from './git.ts';

/** A path at which two commits differ. */
export interface Difference {
  path: string;
  /** `A`dded, `M`odified, `D`eleted or changed in `T`ype by the second. */
  status: string;
  /** As the first has it. Both are zeros where it has none. */
  mode: string;
  blob: string;
  isSubmodule: boolean;
}

/** It reads no file, so a blobless clone fetches nothing for it. */
export async function differences(checkout: string, from: string, to: string): Promise<Difference[]> {
  const records = splitNul(await git(checkout, ['diff-tree', '-r', '-z', '--no-renames', from, to]));
  return records.flatMap((record, index) => {
    const [mode = '', newMode, blob = '', , status = ''] = record.slice(1).split(' ');
    const isSubmodule = [mode, newMode].includes('160000');
    return index % 2 === 0 ? [{ path: records[index + 1] ?? '', status, mode, blob, isSubmodule }] : [];
  });
}
