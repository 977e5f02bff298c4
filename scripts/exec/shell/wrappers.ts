// Programs whose job is to start the command that follows them.
import { basename } from 'node:path';
import type { ShellWord } from './word.ts';

/** For each, the options that take the next word as their value. */
const WRAPPERS = new Map(
  Object.entries({
    builtin: '',
    command: '',
    doas: '-u -C',
    env: '-u --unset -C --chdir',
    exec: '-a',
    nice: '-n --adjustment',
    nohup: '',
    setsid: '',
    stdbuf: '-i -o -e',
    sudo: '-u -g -h -p -C -D',
    time: '-f -o',
    timeout: '-s --signal -k --kill-after',
    xargs: '-a -d -E -I -L -n -P -s --max-args --max-procs --delimiter',
  }).map(([program, options]) => [program, options.split(' ')]),
);

const SHELLS = ['sh', 'bash', 'zsh', 'dash', 'ksh'];
const FIND_ACTIONS = ['-exec', '-execdir', '-ok', '-okdir'];

export function programOf(words: readonly ShellWord[]): string {
  return basename(words[0]?.value ?? '').toLowerCase();
}

/** The commands that this one starts. Each may begin with `NAME=value` words. */
export function commandsStartedBy(words: ShellWord[]): ShellWord[][] {
  const program = programOf(words);
  if (program === 'find') return findActions(words);
  const valued = WRAPPERS.get(program);
  if (!valued || (program === 'command' && /^-[vV]$/.test(words[1]?.value ?? ''))) return [];
  const isOption = (at: number): boolean =>
    (words[at]?.value.startsWith('-') ?? false) || valued.includes(words[at - 1]?.value || ' ');
  let start = 1;
  while (start < words.length && isOption(start)) start++;
  const started = words.slice(program === 'timeout' ? start + 1 : start);
  return started.length > 0 ? [started] : [];
}

/** The words that this command reads as a command line of their own. */
export function lineGivenTo(words: ShellWord[]): ShellWord[] {
  const program = programOf(words);
  if (program === 'eval') return words.slice(1);
  if (program === 'trap') return words.slice(1, 2).filter(({ value }) => value !== '-');
  const isLineOption = ({ value }: ShellWord): boolean =>
    program === 'env' ? value === '-S' : isShell(words) && /^-[a-z]*c[a-z]*$/.test(value);
  const option = words.findIndex(isLineOption);
  return option < 0 ? [] : words.slice(option + 1, option + 2);
}

/** Whether it does nothing of note itself, as opposed to `sudo`. */
export function isWrapper(program: string): boolean {
  return program === 'find' || (WRAPPERS.has(program) && !['sudo', 'doas'].includes(program));
}

export function isShell(words: ShellWord[]): boolean {
  return SHELLS.includes(programOf(words));
}

function findActions(words: ShellWord[]): ShellWord[][] {
  return words.flatMap(({ value }, at) => {
    if (!FIND_ACTIONS.includes(value)) return [];
    const end = words.findIndex((word, index) => index > at && [';', '+'].includes(word.value));
    return [words.slice(at + 1, end < 0 ? undefined : end)];
  });
}
