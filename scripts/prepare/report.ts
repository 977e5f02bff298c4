import type { CiCommand, CiCommands } from '../../schemas/types/ci_commands.ts';
import type { GeneratedFile } from '../../schemas/types/generated_files.ts';
import type { RepoScan } from '../../schemas/types/repo_scan.ts';
import { shellWord } from '../lib/terminal.ts';
import { clip, oneLine, plural } from '../lib/text.ts';
import type { PolicyScan } from '../policy/scan.ts';
import type { Inspection } from './inspect.ts';

const SHORT_LIST = 6;
const MAX_CELL_LENGTH = 100;

const VERDICTS: Record<PolicyScan['ai'], string> = {
  banned: 'banned, by the look of it. In a run the model reads the guides.',
  unclear: 'unclear. AI is mentioned, and in a run the model reads what is said.',
  none: 'no keyword speaks of them.',
};

type Row = [label: string, text: string];
type Shorten = (rows: Row[]) => Row[];

/** An inspection as a page for a person. Long lists are cut short unless `all` is set. */
export function describeInspection(inspection: Inspection, all: boolean): string {
  const { policy, ci_commands, generated_files, repo_scan, smoke_registry, paths } = inspection;
  const shorten: Shorten = (rows) =>
    all || rows.length <= SHORT_LIST + 1
      ? rows
      : [...rows.slice(0, SHORT_LIST), ['', `… and ${rows.length - SHORT_LIST} more (--all lists them)`]];
  const commit = /^0+$/.test(repo_scan.head_sha) ? 'with no commit yet' : `at ${repo_scan.head_sha.slice(0, 7)}`;
  return [
    `${repo_scan.repo} ${commit}, ${plural(paths.length, 'file')}`,
    part(`AI contributions: ${VERDICTS[policy.ai]}`, policyRows(policy)),
    ...commandParts(ci_commands, shorten),
    optionalPart(
      'Smoke checks',
      smoke_registry.layers.map(({ name, cmd }) => [name, cmd]),
    ),
    optionalPart(
      `Generated files (${generated_files.entries.length})`,
      shorten(generatedRows(generated_files.entries, all)),
    ),
    optionalPart('Structure', structureRows(repo_scan)),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function policyRows({ demands, doubts }: PolicyScan): Row[] {
  const placeOf = (path?: string, line?: number): string => [path, line].filter(Boolean).join(':');
  return [
    ...demands.map(
      ({ kind, path, line, quote }): Row => [kind.replaceAll('_', ' '), `${placeOf(path, line)}  ${cell(quote)}`],
    ),
    ...doubts.map(({ kind, path, line }): Row => [kind.replaceAll('_', ' '), placeOf(path, line)]),
  ];
}

function commandParts(commands: CiCommands, shorten: Shorten): string[] {
  const chosen = commands.local_runnable.filter(({ category }) => category);
  const others = commands.local_runnable.filter((command) => !chosen.includes(command));
  const remote = commands.not_local_runnable.map(({ name, reason }): Row => ['', `${cell(name)}\n    ${cell(reason)}`]);
  const noted = (command: CiCommand): Row => [
    command.category ?? '',
    cell(typed(command)) + (command.allowlisted ? '' : '  # Not on the allowlist.'),
  ];
  return [
    part(chosen.length > 0 ? 'A first guess at its checks' : 'Its manifests suggest no checks.', chosen.map(noted)),
    optionalPart(`Plain commands in its workflows (${others.length})`, shorten(others.map(noted))),
    optionalPart(`Not runnable here (${remote.length})`, shorten(remote)),
  ];
}

function typed({ cmd, cwd }: CiCommand): string {
  return cwd ? `cd ${shellWord(cwd)} && ${cmd}` : cmd;
}

/** Files that share a marker and a command share a row. */
function generatedRows(entries: GeneratedFile[], all: boolean): Row[] {
  const groups = new Map<string, { first: GeneratedFile; others: number }>();
  for (const entry of entries) {
    const key = all ? entry.path : `${entry.marker} ${entry.regenerate_cmd}`;
    const group = groups.get(key);
    if (group) group.others++;
    else groups.set(key, { first: entry, others: 0 });
  }
  return [...groups.values()].map(({ first: { marker, path, regenerate_cmd }, others }) => [
    marker,
    `${path}${others > 0 ? ` and ${others} more` : ''}${regenerate_cmd ? `  (${regenerate_cmd})` : ''}`,
  ]);
}

function structureRows(scan: RepoScan): Row[] {
  const lists = Object.entries({
    languages: scan.languages,
    source: scan.source_dirs,
    tests: scan.test_dirs,
    'test names': scan.test_name_patterns,
    naming: Object.entries(scan.naming ?? {}).map(([kind, style]) => `${kind}s ${style}`),
    symbols: scan.top_symbols?.map(({ name }) => name),
  });
  return lists.flatMap(([label, items]): Row[] => (items?.length ? [[label, cell(items.join(', '))]] : []));
}

function cell(text: string): string {
  return clip(oneLine(text), MAX_CELL_LENGTH);
}

function optionalPart(title: string, rows: Row[]): string {
  return rows.length > 0 ? part(title, rows) : '';
}

function part(title: string, rows: Row[]): string {
  const width = rows.reduce((widest, [label]) => Math.max(widest, label.length), 0);
  return [title, ...rows.map(([label, text]) => `  ${width > 0 ? label.padEnd(width + 2) : ''}${text}`)].join('\n');
}
