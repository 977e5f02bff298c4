import { posix } from 'node:path';
import { whyNeverRuns } from '../../exec/gate/gate.ts';
import { argvOf, readLine } from '../../exec/shell/line.ts';
import type { Checkout } from '../../git/checkout.ts';
import { USUAL_TOOLS } from '../../languages/languages.ts';
import { commandLine } from '../../lib/terminal.ts';
import { commentLines } from './markers.ts';

const RUNNER = `(?:${['just', 'task', 'buf', ...USUAL_TOOLS.filter((tool) => /^[\w-]+$/.test(tool))].join('|')})`;
const SCRIPT = String.raw`(?:\./[\w./-]+|[\w-]+/[\w./-]+\.(?:sh|py))`;
const COMMAND = String.raw`(?:${RUNNER}|${SCRIPT}|prisma generate)(?: [^\x60"']*)?`;
const QUOTED_COMMAND = new RegExp(String.raw`[\x60"'](${COMMAND})[\x60"']`);
const INTRODUCED_COMMAND = new RegExp(String.raw`(?:^|\b(?:[Rr]un|with|command):? )(${COMMAND})$`);
const SPEAKS_OF_REGENERATING = /generat|\b(?:run|running|update|rebuild)\b/i;
/** Past these, an unquoted command has turned back into a sentence. */
const PROSE = / (?:to|and|instead|after|from|in|if|when|sure|the|is)\b.*|(?<=\w)\.$/;

const GO_GENERATE = /^\/\/go:generate /m;
const MAX_GO_FILE_BYTES = 64 * 1024;

/** The command that a header tells its reader to run, provided that it needs no shell and may ever run. */
export function commandInHeader(header: string): string | undefined {
  const lines = commentLines(header).filter(Boolean);
  for (const [index, line] of lines.entries()) {
    const previous = lines[index - 1] ?? '';
    if (!SPEAKS_OF_REGENERATING.test(line) && !(previous.endsWith(':') && SPEAKS_OF_REGENERATING.test(previous)))
      continue;
    const command = QUOTED_COMMAND.exec(line)?.[1] ?? INTRODUCED_COMMAND.exec(line)?.[1]?.replace(PROSE, '');
    const argv = command === undefined ? undefined : plainArgv(command);
    if (argv && !whyNeverRuns(argv)) return commandLine(argv);
  }
  return undefined;
}

function plainArgv(line: string): string[] | undefined {
  const { commands, faults } = readLine(line, '/');
  const [only] = commands;
  return only && commands.length === 1 && faults.length === 0 && !/[$<>]/.test(line) ? argvOf(only) : undefined;
}

/** `go generate` for each of the folders in which a file has a `go:generate` line. */
export function goGenerateCommands(checkout: Checkout, folders: ReadonlySet<string>): Map<string, string> {
  const commands = new Map<string, string>();
  for (const path of folders.size > 0 ? checkout.paths : []) {
    const folder = posix.dirname(path);
    if (!path.endsWith('.go') || !folders.has(folder) || commands.has(folder)) continue;
    if (GO_GENERATE.test(checkout.read(path, MAX_GO_FILE_BYTES) ?? '')) commands.set(folder, 'go generate .');
  }
  return commands;
}
