// What the everyday commands of a shell do to files. None of them runs a project's code.
import { fromLanguages } from '../../languages/languages.ts';
import { argvOf, type ShellCommand } from './line.ts';

/** Part of the shell, so no allowlist names them. */
const BUILTINS = new Set(
  `: [ break builtin cd command continue declare echo exec exit export false kill let local popd printf pushd pwd read
   readonly return set shift shopt test trap true type unset wait`.split(/\s+/),
);

const READERS = new Set(
  `awk basename cat cmp column comm cut date diff dirname du egrep env expr fgrep file find fold git grep head hexdump
   id jq ls md5sum nl nproc od paste printenv readlink realpath rev rg sed seq sha256sum shasum sleep sort stat strings
   tac tail timeout tr tree uname uniq wc which whoami xargs xxd zcat`.split(/\s+/),
);

const CHANGE_EVERY_OPERAND = new Set(
  'chmod chown ln mkdir mv rm rmdir shred sponge tee touch truncate unlink'.split(' '),
);
const CHANGE_LAST_OPERAND = new Set(['cp', 'install', 'rsync']);
const EDITS_IN_PLACE = ['sed', 'gsed', 'yq', ...fromLanguages(({ tools }) => tools?.editingInPlace)];

export function isBuiltin({ words }: ShellCommand): boolean {
  return words[0] === undefined || BUILTINS.has(words[0].value);
}

/** The shell's own commands and the usual file tools. */
export function isPlainTool(command: ShellCommand): boolean {
  const tools = [READERS, CHANGE_EVERY_OPERAND, CHANGE_LAST_OPERAND];
  const name = command.words[0]?.value ?? '';
  return command.isRelay || isBuiltin(command) || tools.some((names) => names.has(name));
}

export function onlyReads(command: ShellCommand): boolean {
  const writes = filesChangedBy(command).some((path) => !path.startsWith('/dev/'));
  return isPlainTool(command) && !writes && !argvOf(command).includes('-delete');
}

/** The files that a command is seen to change. Any program but a plain tool may change others. */
export function filesChangedBy(command: ShellCommand): string[] {
  return [...command.outputs.map(({ value }) => value), ...changedOperands(command.program, argvOf(command).slice(1))];
}

function changedOperands(program: string, args: string[]): string[] {
  const operands = args.filter((word) => !word.startsWith('-'));
  const isInPlace = EDITS_IN_PLACE.includes(program) && args.some((word) => /^-[a-zA-Z]*i|^--in-?place/.test(word));
  if (isInPlace || CHANGE_EVERY_OPERAND.has(program)) return operands;
  if (program === 'dd') return args.flatMap((word) => /^of=(.+)/.exec(word)?.[1] ?? []);
  return CHANGE_LAST_OPERAND.has(program) ? operands.slice(-1) : [];
}
