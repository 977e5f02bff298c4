import { posix } from 'node:path';
import { parseCommand, whyNeverRuns } from '../../exec/gate/gate.ts';
import type { Checkout } from '../../git/checkout.ts';
import { NODE_MANAGER } from '../../languages/javascript.ts';
import { coreOf } from './category.ts';
import { mapping } from './loose.ts';
import { readManifest } from './manifests.ts';
import { splitStatements } from './statements.ts';

const MAX_TASKS = 50;
/** Rules are followed by their recipe, whose lines start with a tab. */
const MAKE_RULE = /^([\w./-]+) *:(?!=)(.*)((?:\r?\n\t.*)*)/gm;
/** The gate refuses more than this, but a task that merely runs `git submodule update` is still a check. */
const DESTRUCTIVE = /^git (?:push|reset|clean|checkout|restore|stash|commit|tag) | publishes or deploys\.$/;

/** Gives the lines that a command leads to through the scripts of `package.json` or the rules of a Makefile. */
export type TaskReader = (argv: readonly string[], cwd: string) => string[][];

export function taskReader(checkout: Checkout): TaskReader {
  const files = new Map<string, Map<string, string>>();
  const tasksIn = (path: string): Map<string, string> => {
    const tasks =
      files.get(path) ?? (path.endsWith('.json') ? packageScripts(checkout, path) : makeRules(checkout, path));
    files.set(path, tasks);
    return tasks;
  };
  return (argv, cwd) => {
    const commands = [[...argv]];
    const followed = new Set<string>();
    for (const command of commands) {
      const [program = '', ...args] = coreOf(command);
      const file = NODE_MANAGER.test(program) ? 'package.json' : program === 'make' ? 'Makefile' : undefined;
      if (!file) continue;
      const tasks = tasksIn(posix.join(cwd, file));
      for (const name of file === 'Makefile' ? makeGoals(args, tasks) : args.flatMap(withItsHooks)) {
        const body = tasks.get(name);
        if (!body || followed.has(`${file} ${name}`) || followed.size >= MAX_TASKS) continue;
        followed.add(`${file} ${name}`);
        commands.push(...splitStatements(body).map(({ text }) => looseWords(text)));
      }
    }
    return commands.slice(1);
  };
}

/** Why a task with a harmless name must not run after all. */
export function hazardAmong(commands: string[][]): string | undefined {
  const command = commands.find((argv) => DESTRUCTIVE.test(whyNeverRuns(argv) ?? ''));
  return command && `It goes on to run ${command.join(' ')}, which publishes or discards work.`;
}

/** With no goal, make takes the first rule. */
function makeGoals(args: string[], rules: Map<string, string>): string[] {
  if (args.includes('-C')) return [];
  const goals = args.filter((word) => !/^-|=|^\d+$/.test(word));
  return goals.length > 0 ? goals : [...rules.keys()].filter((name) => !name.startsWith('.')).slice(0, 1);
}

function withItsHooks(script: string): string[] {
  return [`pre${script}`, script, `post${script}`];
}

function looseWords(text: string): string[] {
  const parsed = parseCommand(text);
  return parsed.ok ? parsed.argv : text.split(/\s+/);
}

function packageScripts(checkout: Checkout, path: string): Map<string, string> {
  return new Map(
    Object.entries(mapping(readManifest(checkout, path).scripts)).map(([name, body]) => [name, String(body)]),
  );
}

function makeRules(checkout: Checkout, path: string): Map<string, string> {
  const rules = [...(checkout.read(path) ?? '').matchAll(MAKE_RULE)];
  return new Map(
    rules.map(([, name = '', needs = '', recipe = '']) => [
      name,
      `${needs.trim() && `make ${needs}`}${recipe.replace(/^\t[@+-]*/gm, '').replaceAll('$(MAKE)', 'make')}`,
    ]),
  );
}
