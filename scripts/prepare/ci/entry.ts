import { posix } from 'node:path';
import type { CiCommand } from '../../../schemas/types/ci_commands.ts';
import { type Allowlist, isAllowlisted, isHarmlessVariable, parseCommand } from '../../exec/gate/gate.ts';
import { isFilePattern, writtenWithGlobs } from '../../exec/gate/globs.ts';
import { type Refusal, refuse } from '../../exec/gate/words.ts';
import { folderInside } from '../../git/checkout.ts';
import { adapt } from './adapt.ts';
import { type Category, categoryOf } from './category.ts';
import { isUnresolved, WORKSPACE } from './expressions.ts';
import { withoutXargs } from './file-lists.ts';
import { hazardOf } from './hazards.ts';

/** Even in quotes, these mean that the argument is a script for some other shell, or was never filled in. */
const SHELL_SYNTAX = /[$`;&|\n]/;
/** A home folder, or a list in braces such as `{a,b}`. */
const SHELL_EXPANSION = /^~|^[^{]*\{[^{}\s:]*,[^{}\s:]*\}/;
const CREDENTIAL = /token|secret|passw|credential|(?:api|access|private)_?key/i;
/** A path of the CI machine, or a value that was never filled in. */
const OF_THE_RUNNER = /^(?:[/~]|[A-Z]:\\)|\$|\/superhuman-workspace/;
/** Where packages come from is the person's choice. */
const REGISTRY = /^GO(?:PROXY|SUMDB)$|_(?:INDEX_URL|REGISTRY)$/i;

export interface CommandSettings {
  allowlist: Allowlist;
  /** In seconds. */
  timeLimits: Record<'setup' | 'lint' | 'unit' | 'integration' | 'other', number>;
}

/** A command from anywhere: a workflow, a manifest or the model. */
export interface Proposal {
  cmd: string;
  name?: string;
  cwd?: string | null;
  env?: Record<string, string>;
  /** By default, what the command's words suggest. */
  category?: Category;
  source?: string;
}

export type Judged = { ok: true; entry: CiCommand; argv: string[]; globs: string[] } | Refusal;

/** The one way into `local_runnable`. Being runnable is one matter, and being `allowlisted` another. */
export function toEntry(proposal: Proposal, { allowlist, timeLimits }: CommandSettings): Judged {
  if (isUnresolved(proposal.cmd)) return refuse('It holds an expression that only GitHub can fill in.');
  const parsed = parseCommand(withoutXargs(proposal.cmd));
  if (!parsed.ok) return parsed;
  const cwd = isUnresolved(proposal.cwd) ? undefined : folderInside(proposal.cwd || '.');
  const { argv, env: variables } = adapt({
    argv: parsed.argv.map((word) => word.replaceAll(WORKSPACE, posix.relative(`/${cwd}`, '/') || '.')),
    env: { ...proposal.env, ...parsed.env },
  });
  const fault = hazardOf(argv) ?? whyNeedsShell(argv, parsed.globs);
  if (fault) return refuse(fault);
  if (cwd === undefined) return refuse('It runs in a folder that is unknown or outside the checkout.');
  const cmd = writtenWithGlobs({ argv, globs: parsed.globs });
  const category = proposal.category ?? categoryOf(argv);
  const env = Object.entries(variables).filter(isPortable);
  const entry: CiCommand = {
    name: proposal.name || cmd,
    cmd,
    ...(cwd !== '.' && { cwd }),
    ...(env.length > 0 && { env: Object.fromEntries(env) }),
    stage: category === 'install' ? 'setup' : 'check',
    category,
    timeout_s: timeLimits[category === 'install' ? 'setup' : category === 'build' ? 'other' : category],
    allowlisted: isAllowlisted(argv, allowlist),
    ...(proposal.source && { source: proposal.source }),
  };
  return { ok: true, entry, argv, globs: parsed.globs.filter(isFilePattern) };
}

function whyNeedsShell(argv: string[], globs: string[]): string | undefined {
  // An option's pattern, as in `--include=*.py`, matches no file, so a shell passes it on as it is.
  const glob =
    globs.find((word) => !word.startsWith('-') && (word === argv[0] || !isFilePattern(word))) ??
    argv.find((word) => SHELL_EXPANSION.test(word));
  if (glob) return `It needs a shell to expand ${glob}.`;
  return argv.some((word) => SHELL_SYNTAX.test(word)) ? 'One of its arguments holds shell syntax.' : undefined;
}

function isPortable([name, value]: [string, string]): boolean {
  return (
    value.trim() !== '' &&
    isHarmlessVariable(name) &&
    !CREDENTIAL.test(name) &&
    !REGISTRY.test(name) &&
    !OF_THE_RUNNER.test(value)
  );
}
