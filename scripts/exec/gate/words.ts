import { findUsage, fromLanguages } from '../../languages/languages.ts';

/** The name of a program, whatever folder it is in. Some file systems ignore case, and npx takes a version. */
export function programName(word: string): string {
  return word
    .slice(word.lastIndexOf('/') + 1)
    .toLowerCase()
    .replace(/@[^@]*$|\.(?:exe|cmd)$/, '');
}

/** The words that could be a program's subcommand: the first that is no option, or a later one if that was a value. */
export function subcommands(args: readonly string[]): string[] {
  const found: string[] = [];
  let followsOption = false;
  for (const word of args) {
    const isOption = /^[-+]/.test(word);
    if (!isOption) found.push(word);
    if (!isOption && !followsOption) break;
    followsOption = word.startsWith('-') && !word.includes('=');
  }
  return found;
}

/** Programs that run whatever command follows them. */
const WRAPPERS = new Set(
  `env xargs time timeout nice nohup setsid stdbuf command exec xvfb-run valgrind cross-env dotenv corepack
   npx pnpx bunx uvx c8 nyc sh bash zsh dash`.split(/\s+/),
);

/** Programs that do so under one subcommand or option. */
const WRAPPING_WORDS = fromLanguages(({ tools }) => tools?.wrapping);

const MAX_WRAPPED_WORDS = 64;
const SKIPPED_WORD = /^(?:-|\w+=|[\d.]+[smh]?$|(?:run|exec|x|dlx|tool)$)/;

/**
 * The command itself and every command that it could be wrapping. Each wrapper has its own options, so any later
 * word is presumed able to start one.
 */
export function possibleCommands(argv: readonly string[]): string[][] {
  if (!isWrapper(argv)) return [[...argv]];
  const words = argv.flatMap((word) => word.replace(/^(?:--call=|--split-string=|-S)/, '').split(/[\s;&|()'"]+/));
  return words.slice(0, MAX_WRAPPED_WORDS).map((_, start) => words.slice(start));
}

/** The command that a wrapper most likely runs, or nothing if this is no wrapper. */
export function wrappedCommand(argv: readonly string[]): string[] | undefined {
  const start = argv.findIndex((word, index) => index > 0 && !SKIPPED_WORD.test(word));
  return isWrapper(argv) && start > 0 ? argv.slice(start) : undefined;
}

function isWrapper([first = '', ...args]: readonly string[]): boolean {
  const program = programName(first);
  if (WRAPPERS.has(program)) return true;
  if (program === 'find') return args.some((word) => /^-(?:exec|ok)(?:dir)?$/.test(word));
  if (program === 'cmake') return args[0] === '-E';
  if (/^(?:python|pypy)[\d.]*$/.test(program)) return args.includes('-m');
  return findUsage(WRAPPING_WORDS, program, subcommands(args)) !== undefined;
}
