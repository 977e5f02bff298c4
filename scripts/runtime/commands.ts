// How briefs spell commands out. Each carries its run's id, since parallel runs cannot be told apart any other way.
import type { Run } from '../../schemas/types/run.ts';
import { pluginPath } from '../lib/plugin.ts';
import { ours, type Prose, prose } from '../lib/prose.ts';
import { commandLine, shellWord } from '../lib/terminal.ts';

export function command(verb: string, { id }: Run, ...rest: string[]): Prose {
  return ours(`\`${commandLine(['superhuman', verb, '--run', id, ...rest])}\``);
}

/** For the person's own terminal, which has neither the plugin on its PATH nor Claude Code's environment. */
export function terminalLine(...args: string[]): string {
  const home = process.env.SUPERHUMAN_HOME;
  const setting = home ? `SUPERHUMAN_HOME=${shellWord(home)} ` : '';
  return `${setting}${commandLine([pluginPath('bin/superhuman'), ...args])}`;
}

export function terminalCommand(...args: string[]): Prose {
  return ours(`\`${terminalLine(...args)}\``);
}

/** The command that submits an answer, with the answer's shape in the place of its JSON. */
export function submitCommand({ id, node }: Run, shape: string, ...flags: string[]): Prose {
  const submit = ours(commandLine(['superhuman', 'submit', '--run', id, '--node', node, ...flags]));
  return prose`\`\`\`\n${submit} '${ours(shape)}'\n\`\`\``;
}
