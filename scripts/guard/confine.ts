// A line that is aimed at a checkout would run a stranger's code, so it is handed whole to `superhuman run`.
import { isAbsolute, join } from 'node:path';
import { parseArgs } from 'node:util';
import { argvOf, readLine, type ShellCommand } from '../exec/shell/line.ts';
import { isBuiltin } from '../exec/shell/programs.ts';
import { commandLine, shellWord } from '../lib/terminal.ts';
import { checkoutDir, stateRoot } from '../state/paths.ts';
import { storedRun } from '../state/unchecked.ts';
import { mayRunCode, type PathWord, pathWordsIn, runAt, runsAimedAt, runsBehindScripts } from './aim.ts';
import { allowance, deny, type Ruling, type ToolCall, textIn, withCommand } from './call.ts';
import { placesOf } from './places.ts';

/** Each one has the line read again. */
const MAX_REWRITES = 64;
const APART = 'Run `superhuman` in a call of its own, and name the checkout by its path in another.';
const RUN_OPTIONS = { run: { type: 'string' }, cwd: { type: 'string' } } as const;

export function confineLine(call: ToolCall, commands: ShellCommand[]): Ruling | undefined {
  const line = textIn(call, 'command');
  const ours = commands.filter(({ program }) => program === 'superhuman');
  const wrapped = ours.flatMap((command) => runVerbIn(command) ?? []);
  const runs = [...new Set([...runsAimedAt(line, commands), ...wrapped.flatMap(({ run }) => run ?? [])])];
  if (runs.length === 0 && ours.length > 0 && commands.some(entersUnknownFolder)) return deny(APART);
  if (runs.length === 0 && wrapped.length === 0) return refuseIndirect(commands);
  // What is left of an ended run is the person's, to look at, push or remove.
  const isOver = (id: string): boolean => (storedRun(id)?.status ?? 'ended') === 'ended';
  if (wrapped.length === 0 && runs.every(isOver) && !commands.some(mayRunCode)) return undefined;

  const [run] = runs;
  if (runs.length > 1) return deny('That line is aimed at several checkouts. Name one in each call, by its full path.');
  if (run !== undefined && !storedRun(run)) {
    return deny("That is a stranger's code, and its run is gone. Only the person runs it, in their own terminal.");
  }
  if (ours.length > wrapped.length) {
    const others = commands.filter((command) => !ours.includes(command) && !isBuiltin(command));
    const isOnlyOurs = wrapped.length === 0 && !others.some(mayRunCode) && runsAimedAt('', others).length === 0;
    return isOnlyOurs ? undefined : deny(APART);
  }
  const start = startOf(call.cwd, run, wrapped.length > 0);
  const inner = forSandbox(line, start.cwd);
  if (inner === undefined)
    return deny(`Begin the line with \`cd ${checkoutDir(run ?? 'ID')} &&\`, and use relative paths.`);
  const flags = [...(run ? ['--run', run] : []), ...start.flags];
  return { ...allowance(call), updatedInput: withCommand(call, ['superhuman', 'run', ...flags, '--', inner]) };
}

/** As in `cd "$(superhuman next --json | jq -r .checkout)"`. */
function entersUnknownFolder({ program, words }: ShellCommand): boolean {
  return ['cd', 'pushd'].includes(program) && words.some(({ rest }) => rest !== '');
}

/** What a repo installed is a stranger's code too, as is a script elsewhere that loads the checkout. */
function refuseIndirect(commands: ShellCommand[]): Ruling | undefined {
  const [run] = runsBehindScripts(commands);
  const isInCache = commands.some(mayRunCode) && pathWordsIn(commands).some(({ real }) => real?.kind === 'cache');
  if (run === undefined && !isInCache) return undefined;
  const spelling = `cd ${run ? shellWord(checkoutDir(run)) : 'CHECKOUT'} &&`;
  return deny(
    `That would run a stranger's code outside the sandbox. Begin the line with \`${spelling}\`, and give any script ` +
      'of yours as a here-document.',
  );
}

/** Where the line begins. One that pipes `superhuman run` was written for the checkout. */
function startOf(cwd: string, run: string | undefined, isForCheckout: boolean): { cwd: string; flags: string[] } {
  const here = placesOf('.', cwd);
  const [top, , ...below] = here.parts;
  if (top === 'clones' && runAt(here) === run) return { cwd, flags: below.length > 0 ? ['--cwd', join(...below)] : [] };
  return isForCheckout ? { cwd: run ? checkoutDir(run) : cwd, flags: [] } : { cwd, flags: ['--outside'] };
}

/** The line with each `superhuman run` unwrapped, and each path into the state root as the sandbox knows it. */
function forSandbox(typed: string, cwd: string): string | undefined {
  let line = typed;
  for (let count = 0; count < MAX_REWRITES; count++) {
    const { commands } = readLine(line, cwd, process.env);
    const rewritten = commands.map(unwrapped).find(Boolean) ?? pathWordsIn(commands).map(respelled).find(Boolean);
    if (rewritten === undefined) return line;
    line = rewritten;
  }
  return undefined;
}

function respelled(found: PathWord): string | undefined {
  const { word, lead, path, cwd, parts, spelled, real } = found;
  const isDirect = spelled !== undefined && (real === undefined || spelled.run === real.run);
  const isFromInside = runAt(placesOf('.', cwd)) !== undefined;
  const isReachable = isAbsolute(path) ? isDirect : isFromInside && !path.startsWith('~');
  if (isReachable && !word.isInherited) return undefined;
  const full = join(stateRoot(), ...parts, path.endsWith('/') ? '/' : '');
  return word.replace(shellWord(lead + full) + word.rest);
}

interface RunVerb {
  run?: string;
  cwd?: string;
  /** How many words come before the project's command. */
  length: number;
}

function runVerbIn(command: ShellCommand): RunVerb | undefined {
  const argv = argvOf(command);
  const end = argv.indexOf('--');
  if (command.program !== 'superhuman' || argv[1] !== 'run' || end < 0 || end === argv.length - 1) return undefined;
  const { values, positionals } = parseArgs({ args: argv.slice(2, end), options: RUN_OPTIONS, strict: false });
  const { run, cwd, ...others } = values as Record<string, string | undefined>;
  return positionals.length + Object.keys(others).length === 0 ? { run, cwd, length: end + 1 } : undefined;
}

function unwrapped(command: ShellCommand): string | undefined {
  const verb = runVerbIn(command);
  const first = verb && command.words[verb.length];
  if (!verb || !first) return undefined;
  const isLine = command.words.length === verb.length + 1;
  const shell = (line: string): string => commandLine(['bash', '-c', line]);
  const words = command.words
    .slice(verb.length)
    .map(({ known, rest }) => (known || !rest ? shellWord(known) : '') + rest);
  const given = isLine ? first.value : words.join(' ');
  const moved = verb.cwd === undefined ? undefined : `cd ${shellWord(verb.cwd)} && ${given}`;
  return command.replaceWords?.(moved === undefined && !isLine ? given : shell(moved ?? given));
}
