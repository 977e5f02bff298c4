// Our own command line: which verbs the model may run unasked, and which need the person's yes.
import { oneLine } from '../lib/text.ts';
import { issueToken } from '../state/approval-tokens.ts';
import { ALLOW, allowance, ask, deny, nameOf, type Ruling, type ToolCall, withCommand } from './call.ts';
import { dialogFor, isPersonsVerb, refuseDialog } from './dialog.ts';
import type { PlainCommand } from './plain-command.ts';

/** Gates, not prompts, decide what these can do. */
const RUN_VERBS = ['start', 'next', 'submit', 'pr', 'abort', 'run', 'probe', 'sync', 'loop', 'fleet', 'join'];
const DRIVING_VERBS = ['start', 'next', 'submit'];

/** Matched against the verb and its arguments. These change nothing but caches. */
const READING = [
  /^(?:inbox|check|find|issues|queries|eligible|inspect|doctor|graph|screen|estimate|delim)(?: |$)/,
  /^(?:help|--help|--version)(?: |$)/,
  /^dashboard(?!.* --html)(?: |$)/s,
  /^lease /,
  /^clean --dry-run(?: |$)/,
  /^lessons (?:select|list|show)(?: |$)/,
  /^state (?:read|check)(?: |$)/,
  /^preferences(?: --json)? --show(?: --json)?$/,
  /^[a-z]+ --help$/,
];

/** Each lifts a restriction, and has no token to check. */
const LIFTING: [RegExp, string][] = [
  [/^unblock /, 'This takes a repo off your blocklist.'],
  [/^lease (?:.* )?--take-over(?: |$)/s, 'This takes a repo from the run that holds it, whose work there then stops.'],
  [/^lessons retire /, 'This retires a rule card, so that later changes are no longer held to it.'],
];

const HIDDEN_FLAG = /^--(?:token|subagent|detached|stashed)(?:=|$)/;

/** A run's verb is spelled afresh, without any `cd` or pipe: a brief is to be read whole. */
export function ruleOnVerb(command: PlainCommand, call: ToolCall): Ruling | undefined {
  const [program = '', ...args] = command.words;
  const [verb = '', ...rest] = args;
  const withFlags = (...flags: string[]): ToolCall['tool_input'] =>
    withCommand(call, [program, verb, ...flags, ...rest], command.input);
  if (isPersonsVerb(args) && !isForged(args)) {
    const { act, ...ruling } = dialogFor(args);
    if (!act) return ruling;
    // Some clients show only the call's description, which would otherwise be the model's to write.
    const description = oneLine(ruling.permissionDecisionReason ?? '');
    // In the background, the agent's next call could take the token back before it is spent.
    const { run_in_background: _, ...input } = withFlags('--token', issueToken(act, new Date(), nameOf(call)));
    return { ...ruling, updatedInput: { ...input, description } };
  }
  const restriction = restrictVerb(args);
  if (restriction) return restriction;
  if (!RUN_VERBS.includes(verb)) {
    // Without its `cd`, a path among the arguments would mean another file.
    const isReading = !command.isAfterCd && READING.some((form) => form.test(args.join(' ')));
    return isReading && !call.tool_input.dangerouslyDisableSandbox ? ALLOW : undefined;
  }
  if (verb === 'start' && command.isAfterCd && rest.some((word) => /^--from(?:=|$)/.test(word))) {
    return deny('Leave out the `cd`, and give --from the whole path.');
  }
  const marks = call.agent_id && DRIVING_VERBS.includes(verb) ? ['--subagent', call.agent_id] : [];
  return { ...allowance(call), updatedInput: withFlags(...marks) };
}

/** What holds for a verb however it is called, as in a pipe or through `node`. */
export function restrictVerb(args: string[]): Ruling | undefined {
  if (isForged(args))
    return deny('`hook`, --token, --subagent, --stashed and --detached are not yours. Leave them out.');
  if (isPersonsVerb(args)) {
    return deny('Run this as one plain command, with nothing before or after it, so that the person can be asked.');
  }
  const [, reason] = LIFTING.find(([form]) => form.test(args.join(' '))) ?? [];
  return reason ? (refuseDialog(args) ?? ask(reason)) : undefined;
}

/** What follows `--` belongs to the project's command. */
function isForged(args: string[]): boolean {
  const ours = args[0] === 'run' && args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  return args[0] === 'hook' || ours.some((word) => HIDDEN_FLAG.test(word));
}
