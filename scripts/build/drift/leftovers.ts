import type { Change } from '../../git/change.ts';
import { fileAt } from '../../git/search.ts';
import { codeOnly, dialectOf } from '../../languages/dialects.ts';
import type { LeftoverKind } from '../../languages/language.ts';
import { isDocPath, isTestPath } from '../../languages/paths.ts';
import { clip } from '../../lib/text.ts';
import { addedLines, type Edit, type Slip, slip } from './edits.ts';

interface Leftover extends Omit<Slip, 'places'> {
  kind: LeftoverKind;
  /** Matched against the line as written. */
  text?: RegExp;
  where?: (path: string) => boolean;
}

const PRINTS_FOR_A_LIVING =
  /(?:^|[/_.-])(?:examples?|scripts?|tools?|bin|cli|cmd|main|bench\w*|demos?|docs?|build)[/_.-]/i;

const LEFTOVERS: Leftover[] = [
  {
    level: 'fault',
    problem: 'A debugger call is left in. Remove it.',
    kind: 'debugger',
  },
  {
    level: 'fault',
    problem: 'Debug output is left in. Remove it.',
    kind: 'print',
    text: /["'`]\W{0,4}(?:DEBUG|DBG|XXX|HERE)\b|["'`](?:got )?here ?\d*["'`]/,
  },
  {
    level: 'fault',
    problem: 'A focused test switches off the others. Take the focus off.',
    kind: 'focus',
    text: /[.>]only|f(?:it|describe)[( ]['"`]/,
    where: isTestPath,
  },
  { level: 'warning', problem: 'A test is skipped.', kind: 'skip' },
  {
    level: 'warning',
    problem: 'This prints, in a file that printed nothing before.',
    kind: 'print',
    where: (path) => !PRINTS_FOR_A_LIVING.test(path),
  },
];

const LITTER = /(?:^|\/)(?:\.DS_Store|Thumbs\.db|nohup\.out|npm-debug\.log|__pycache__\/.*|\.pytest_cache\/.*)$/;
const BACKUP = /\.(?:orig|rej|bak|sw[op])$|~$/;
const SCRATCH_AT_ROOT = /^(?:scratch|tmp|temp|repro|reproduce|reproduction)(?:[_-][\w-]+)?\d*\.\w+$/i;
const NOTES_AT_ROOT = /^(?:(?:plan|summary|pr_description|answer)\.(?:md|json)|[^/]+\.log)$/i;
const FIXTURES = /(?:^|\/)(?:_*fixtures?_*|testdata|data|resources)\//;

export async function leftovers(checkout: string, change: Change, edits: readonly Edit[]): Promise<Slip[]> {
  const found: { leftover: Leftover; place: string }[] = [];
  const skippedNow: string[] = [];
  for (const edit of edits.filter(({ path }) => dialectOf(path) && !FIXTURES.test(path))) {
    const { path, oldPath = path, status } = edit;
    const suspects = addedLines(edit).filter(({ text }) => LEFTOVERS.some(({ kind }) => holds(path, text, kind)));
    if (suspects.length === 0) continue;
    const linesAt = async (commit: string, file: string): Promise<Line[]> =>
      linesOf(file, await fileAt(checkout, commit, file));
    const before = status === 'added' ? [] : await linesAt(change.base, oldPath);
    const after = await linesAt(change.head, path);
    // What a file already does is its habit, not our slip.
    const unusual = LEFTOVERS.filter((it) => (it.where?.(path) ?? true) && !before.some((line) => matches(it, line)));
    for (const { line, text } of suspects) {
      const place = `${path}:${line}: ${clip(text.trim(), 100)}`;
      const leftover = unusual.find((it) => matches(it, after[line - 1]));
      if (switchesOff(text, edit)) skippedNow.push(place);
      else if (leftover) found.push({ leftover, place });
    }
  }
  const added = edits.flatMap(({ path, status }) => (status === 'added' && !FIXTURES.test(path) ? path : []));
  return [
    ...LEFTOVERS.flatMap((it) =>
      slip(
        it.level,
        it.problem,
        found.flatMap(({ leftover, place }) => (leftover === it ? place : [])),
      ),
    ),
    ...slip('fault', 'An existing test is now skipped. Make it pass, or update it.', skippedNow),
    ...slip('fault', 'Conflict markers are left in. Resolve the conflict.', edits.flatMap(conflictsIn)),
    ...slip(
      'fault',
      'A scratch file is part of the change. Delete it.',
      added.filter((path) => [LITTER, BACKUP, SCRATCH_AT_ROOT, NOTES_AT_ROOT].some((name) => name.test(path))),
    ),
  ];
}

interface Line {
  path: string;
  /** Without its comments and strings. */
  code: string;
  text: string;
}

function linesOf(path: string, source: string): Line[] {
  const code = codeOnly(path, source).split('\n');
  return source.split('\n').map((text, index) => ({ path, text, code: code[index] ?? '' }));
}

function holds(path: string, line: string, kind: LeftoverKind): boolean {
  return dialectOf(path)?.leftovers?.[kind]?.test(line) ?? false;
}

function matches({ kind, text }: Leftover, line: Line | undefined): boolean {
  return line !== undefined && holds(line.path, line.code, kind) && (text?.test(line.text) ?? true);
}

function switchesOff(text: string, { path, hunks }: Edit): boolean {
  const skips = (line: string): boolean => holds(path, line, 'skip');
  const running = text.replace(/\.skip\b|(?<=^\s*)x/, '').trim();
  return skips(text) && hunks.some(({ removed }) => removed.some((line) => !skips(line) && line.trim() === running));
}

/** Docs and tests may show a conflict on purpose, but with a made-up label rather than git's. */
function conflictsIn(edit: Edit): string[] {
  const mayQuote = isDocPath(edit.path) || isTestPath(edit.path);
  const marker = mayQuote ? /^>{7} (?:[\da-f]{7,}\b|(?:origin|upstream|refs)\/|Stashed changes)/ : /^(?:<{7}|>{7}) \S/;
  if (FIXTURES.test(edit.path)) return [];
  return addedLines(edit).flatMap(({ line, text }) => (marker.test(text) ? `${edit.path}:${line}` : []));
}
