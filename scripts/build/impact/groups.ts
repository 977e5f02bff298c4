import { isTestPath } from '../../languages/paths.ts';
import { groupBy } from '../../lib/collections.ts';
import type { Call, Callers, Target } from './callers.ts';

/** As many as a model will judge with care, and as fit a brief. */
const MAX_GROUPS = 24;

export interface Group {
  /** Counted from 1 across all the functions of an audit. */
  id: number;
  target: Target;
  label: string;
  calls: Call[];
}

export interface Grouping {
  target: Target;
  by: 'calling function' | 'file' | 'folder';
  groups: Group[];
}

type Labeller = (call: Call) => string;

const folderAt =
  (depth: number): Labeller =>
  ({ file }) =>
    `${file.split('/').slice(0, -1).slice(0, depth).join('/') || '.'}/`;

const allTests: Labeller = () => 'all tests';

/** From the finest to the coarsest. Tests are merged first, since running them shows what a change does to them. */
const LEVELS: [by: Grouping['by'], code: Labeller, tests: Labeller][] = [
  ['calling function', inFunction, inFunction],
  ['calling function', inFunction, allTests],
  ['file', ({ file }) => file, allTests],
  ...[8, 4, 3, 2].map((depth): (typeof LEVELS)[number] => ['folder', folderAt(depth), allTests]),
];

function inFunction({ file, enclosing }: Call): string {
  return `${enclosing ?? 'top level'} in ${file}`;
}

/** The same callers always give the same groups, so an answer can be checked in a later process. */
export function groupCallers(audited: readonly Callers[]): Grouping[] {
  const room = Math.max(1, Math.floor(MAX_GROUPS / audited.filter(({ calls }) => calls.length > 0).length));
  let id = 0;
  return audited.map(({ target, calls }) => {
    const { by, piles } = finestPiles(calls, room);
    return { target, by, groups: piles.map(([label, pile]) => ({ id: ++id, target, label, calls: pile })) };
  });
}

type Pile = [label: string, calls: Call[]];

function finestPiles(calls: Call[], room: number): { by: Grouping['by']; piles: Pile[] } {
  const tests = new Set([...new Set(calls.map(({ file }) => file))].filter(isTestPath));
  let piles: Pile[] = [];
  for (const [by, ofCode, ofTests] of LEVELS) {
    piles = [...groupBy(calls, (call) => (tests.has(call.file) ? ofTests(call) : ofCode(call)))];
    if (piles.length <= room) return { by, piles };
  }
  piles.sort(([, a], [, b]) => b.length - a.length);
  const rest = piles.splice(room - 1).flatMap(([, pile]) => pile);
  return { by: 'folder', piles: [...piles, ['all other folders', rest]] };
}
