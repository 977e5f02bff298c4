import { basename } from 'node:path';
import { argvOf, readLine, type ShellCommand } from '../exec/shell/line.ts';
import { filesChangedBy } from '../exec/shell/programs.ts';
import { pluginPath } from '../lib/plugin.ts';
import { ALLOW, deny, type Ruling, type ToolCall, textIn } from './call.ts';
import { confineLine } from './confine.ts';
import { refuseWrite } from './files.ts';
import { refuseOutward } from './outward.ts';
import { placesOf } from './places.ts';
import { type PlainCommand, plainCommand, splitOffProbes } from './plain-command.ts';
import { restrictVerb, ruleOnVerb } from './verbs.ts';

export function ruleOnBash(call: ToolCall): Ruling | undefined {
  const line = textIn(call, 'command');
  const plain = plainCommand(line);
  if (plain && isOurs(plain)) return ruleOnVerb(plain, call);
  const inParts = ruleInParts(call, line);
  if (inParts) return inParts;
  const { commands } = readLine(line, call.cwd, process.env);
  const rulings = [...commands.map(restrict), confineLine(call, commands)].flatMap((ruling) => ruling ?? []);
  return rulings.find(({ permissionDecision }) => permissionDecision === 'deny') ?? rulings[0];
}

/** Reviewers put probes after other work. What runs is only our own spelling of each part, so one allow covers all. */
function ruleInParts(call: ToolCall, line: string): Ruling | undefined {
  const parts = splitOffProbes(line);
  if (parts.length < 2) return undefined;
  const rulings = parts.map((command) => ruleOnBash({ ...call, tool_input: { ...call.tool_input, command } }));
  const inputs = rulings.flatMap((one) =>
    one?.permissionDecision === 'allow' && one.updatedInput ? [one.updatedInput] : [],
  );
  if (inputs.length < parts.length) return undefined;
  return { ...ALLOW, updatedInput: { ...inputs[0], command: inputs.map(({ command }) => command).join('\n') } };
}

/** Its command is watched as it prints, which one in the sandbox cannot be. */
export function ruleOnMonitor(call: ToolCall): Ruling | undefined {
  const ruling = ruleOnBash(call);
  return ruling?.updatedInput ? deny('Use Bash for `superhuman`, and for work in its checkout.') : ruling;
}

/** What stands around `superhuman run` belongs in the sandbox with its command. */
function isOurs({ words: [program = '', verb], isAfterCd, isPiped, input }: PlainCommand): boolean {
  const isAlone = !isAfterCd && !isPiped && input === undefined;
  return ['superhuman', pluginPath('bin/superhuman')].includes(program) && (verb !== 'run' || isAlone);
}

function restrict(command: ShellCommand): Ruling | undefined {
  for (const path of filesChangedBy(command)) {
    const { spelled, real } = placesOf(path, command.cwd);
    const refusal = refuseWrite(spelled) ?? refuseWrite(real);
    if (refusal) return refusal;
  }
  const argv = argvOf(command);
  const isLaunched = ['superhuman', 'node', 'npx'].includes(command.program);
  const ours = isLaunched ? argv.findIndex((word) => basename(word).toLowerCase() === 'superhuman') : -1;
  return ours < 0 ? refuseOutward(command) : restrictVerb(argv.slice(ours + 1));
}
