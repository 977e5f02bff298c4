import type { Change, ChangedFile } from '../../git/change.ts';
import { fileAt } from '../../git/search.ts';
import { dialectOf } from '../../languages/dialects.ts';
import { isTestPath } from '../../languages/paths.ts';
import { groupBy, surplus } from '../../lib/collections.ts';
import { type Callers, findCallers } from './callers.ts';
import { type Definition, outlineOf } from './outline/outline.ts';
import { textOutline } from './outline/text.ts';

/** In characters. A syntax tree takes about 70 times the memory of its source, and is not freed in good time. */
const GRAMMAR_ROOM = 500_000;

/**
 * The functions whose signature a change altered, or which it removed, and which other files still call. They need an
 * audit whatever the plan said. The working tree must be at the change's head.
 */
export async function changedSignatures(checkout: string, change: Change): Promise<Callers[]> {
  const before = new Map<string, Definition[]>();
  const after = new Map<string, Definition[]>();
  let room = GRAMMAR_ROOM;
  for (const { path, oldPath = path, status } of change.files.filter(isProductCode)) {
    const [old, next] = await Promise.all([
      status === 'added' ? '' : fileAt(checkout, change.base, oldPath),
      status === 'deleted' ? '' : fileAt(checkout, change.head, path),
    ]);
    const fits = old.length + next.length <= room;
    if (fits) room -= old.length + next.length;
    // Both versions are read alike, or they would differ in spelling alone.
    const outline = fits ? outlineOf : textOutline;
    before.set(path, (await outline(oldPath, old)).definitions());
    after.set(path, (await outline(path, next)).definitions());
  }
  const arrivals = [...after].flatMap(([file, definitions]) => lacking(definitions, before.get(file) ?? []));
  const found: Callers[] = [];
  for (const [file, definitions] of before) {
    const kept = after.get(file) ?? [];
    // A function that only moved to another file keeps its contract.
    const gone = lacking(lacking(definitions, kept), arrivals);
    for (const [name, versions] of groupBy(gone, (definition) => definition.name)) {
      const removed = !kept.some((definition) => definition.name === name);
      const callers = await findCallers(checkout, { file, name, ...(removed && { removed }) });
      // Only where it is passed on, as to `map`, can a new optional parameter be filled by accident.
      if (versions.every((old) => kept.some((next) => onlyGainsOptions(old, next)))) {
        callers.calls = callers.calls.filter(({ code }) => !code.includes(`${name}(`));
      }
      if (callers.calls.some((call) => call.file !== file)) found.push(callers);
    }
  }
  return found;
}

function isProductCode({ path, binary }: ChangedFile): boolean {
  return !binary && dialectOf(path) !== undefined && !isTestPath(path);
}

/** The definitions that have no match among the others. Each match serves once, since classes share method names. */
function lacking(definitions: Definition[], others: Definition[]): Definition[] {
  return surplus(definitions, others, keyOf);
}

function keyOf({ name, signature }: Definition): string {
  return name + signature.replace(/\s+/g, '').replace(/,\)/g, ')');
}

const OPTIONAL_PARAMETER = /^(?:\.\.\.|\*|\w+\?:|\w+(?::[^=]+)?=(?!>))/;

/** The later signature is the earlier one with parameters at its end that a call may leave out. */
function onlyGainsOptions(earlier: Definition, later: Definition): boolean {
  const [before, after] = [keyOf(earlier), keyOf(later)];
  const end = before.lastIndexOf(')');
  const [start, rest] = [before.slice(0, end), before.slice(end)];
  const opening = start.endsWith('(') ? start : `${start},`;
  if (end === -1 || !after.startsWith(opening) || !after.endsWith(rest)) return false;
  const added = after.slice(opening.length, -rest.length).split(',');
  return added.every((parameter) => OPTIONAL_PARAMETER.test(parameter));
}
