import { fromLanguages } from '../languages/languages.ts';
import { pluginPath } from '../lib/plugin.ts';
import { type Ruling, type ToolCall, textIn } from './call.ts';
import { refuseWrite } from './files.ts';
import { refuseOutward } from './outward.ts';
import { placesOf } from './places.ts';
import { plainCommand } from './plain-command.ts';
import { commandsIn, type ShellCommand } from './shell.ts';
import { restrictVerb, ruleOnVerb } from './verbs.ts';

const CHANGES_EVERY_OPERAND = /^(?:rm|rmdir|unlink|shred|mv|ln|tee|sponge|touch|truncate|chmod|chown|mkdir)$/;
const CHANGES_LAST_OPERAND = /^(?:cp|install|rsync)$/;
const EDITS_IN_PLACE = ['sed', 'gsed', 'yq', ...fromLanguages(({ tools }) => tools?.editingInPlace)];

export function ruleOnBash(call: ToolCall): Ruling | undefined {
  const line = textIn(call, 'command');
  const plain = plainCommand(line);
  if (plain && ['superhuman', pluginPath('bin/superhuman')].includes(plain.words[0] ?? '')) {
    return ruleOnVerb(plain, call);
  }
  const rulings = commandsIn(line, call.cwd).flatMap((command) => restrict(command) ?? []);
  return rulings.find(({ permissionDecision }) => permissionDecision === 'deny') ?? rulings[0];
}

function restrict(command: ShellCommand): Ruling | undefined {
  for (const path of [...command.outputs, ...changedBy(command)]) {
    const { spelled, real } = placesOf(path, command.cwd);
    const refusal = refuseWrite(spelled) ?? refuseWrite(real);
    if (refusal) return refusal;
  }
  return command.program === 'superhuman' ? restrictVerb(command.args) : refuseOutward(command);
}

function changedBy({ program, args }: ShellCommand): string[] {
  const operands = args.filter((word) => !word.startsWith('-'));
  const isInPlace = EDITS_IN_PLACE.includes(program) && args.some((word) => /^-[a-z]*i|^--in-?place/.test(word));
  if (isInPlace || CHANGES_EVERY_OPERAND.test(program)) return operands;
  if (program === 'dd') return args.flatMap((word) => /^of=(.+)/.exec(word)?.[1] ?? []);
  return CHANGES_LAST_OPERAND.test(program) ? operands.slice(-1) : [];
}
