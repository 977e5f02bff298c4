import { commandLine, shellWord } from '../lib/terminal.ts';
import { stash } from '../state/stash.ts';

export interface Agent {
  session_id?: string;
  /** Present only inside a subagent, which shares its session with the others. */
  agent_id?: string;
}

/** What Claude Code tells a hook about a tool call. The model wrote `tool_input`, so nothing in it is trusted. */
export interface ToolCall extends Agent {
  tool_name: string;
  tool_input: Record<string, unknown>;
  cwd: string;
  permission_mode?: string;
}

/** Without a decision, the person's own permission settings apply. */
export interface Ruling {
  permissionDecision?: 'allow' | 'ask' | 'deny';
  permissionDecisionReason?: string;
  updatedInput?: ToolCall['tool_input'];
}

const MAX_TIMEOUT_MS = 600_000;
/** Claude Code does not parse a command of over 10,000 characters, and quoting can add to one. */
const MAX_PLAIN_LENGTH = 2000;

export const ALLOW: Ruling = { permissionDecision: 'allow' };

/** The person reads the reason. */
export function ask(reason: string): Ruling {
  return { permissionDecision: 'ask', permissionDecisionReason: reason };
}

/** The model reads the reason. */
export function deny(reason: string): Ruling {
  return { permissionDecision: 'deny', permissionDecisionReason: reason };
}

export function nameOf({ session_id, agent_id = 'main' }: Agent): string | undefined {
  return session_id && `${session_id} ${agent_id}`;
}

export function textIn({ tool_input }: ToolCall, key: string): string {
  const value = tool_input[key];
  return typeof value === 'string' ? value : '';
}

/** An allow would override the mode in which the person has asked for no changes. */
export function isPlanning({ permission_mode }: ToolCall): boolean {
  return permission_mode === 'plan';
}

/** For a call that changes things. Leaving Claude Code's own sandbox is for the person to allow. */
export function allowance(call: ToolCall): Ruling | undefined {
  return isPlanning(call) || call.tool_input.dangerouslyDisableSandbox ? undefined : ALLOW;
}

/** The call with another command of ours, and all the time that Claude Code gives one. */
export function withCommand(call: ToolCall, words: string[], input?: string): ToolCall['tool_input'] {
  const [program = '', verb = '', ...args] = words;
  const last = args.at(-1) ?? '';
  const argument = last.length > MAX_PLAIN_LENGTH || /`|\$\(/.test(last) ? last : undefined;
  const typed = commandLine(words) + (input === undefined ? '' : ` <<< ${shellWord(input)}`);
  const stashed = (): string => {
    const name = stash({ argument, input }, new Date());
    return commandLine([program, verb, '--stashed', name, ...(argument ? args.slice(0, -1) : args)]);
  };
  // Where the person is prompted, they must see all that they agree to.
  const command = allowance(call) && (argument ?? input) !== undefined ? stashed() : typed;
  return { ...call.tool_input, command, timeout: MAX_TIMEOUT_MS };
}
