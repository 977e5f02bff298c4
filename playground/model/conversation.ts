// A scripted model's part in one conversation is a generator: it yields what it does and is resumed with the results.

export interface ToolCall {
  name: string;
  input: Record<string, unknown>;
}

export interface ToolResult {
  text: string;
  isError: boolean;
}

/** Tool calls, or the words with which the model stops. */
export type Reply = ToolCall[] | string;

export type Part<Result = string> = Generator<Reply, Result, ToolResult[]>;

/** The main thread of a session, or one subagent. */
export interface Conversation {
  agentId?: string;
  system: string;
  /** All that the model has been told so far, apart from the system prompt. */
  heard: string;
}

/** Returns its last words. */
export type Player = (conversation: Conversation) => Part;

export function* use(name: string, input: ToolCall['input']): Part<ToolResult> {
  const [result] = yield [{ name, input }];
  if (!result) throw new Error(`The call of ${name} got no result.`);
  return result;
}

export function bash(command: string): Part<ToolResult> {
  return use('Bash', { command });
}

/** Starts subagents in one message, and waits for those that Claude Code sends to the background. */
export function* delegate(conversation: Conversation, type: string, prompts: string[]): Part<void> {
  const results = yield prompts.map((prompt) => ({
    name: 'Agent',
    input: { subagent_type: type, description: 'Take one step', prompt, run_in_background: false },
  }));
  const refused = results.find(({ isError }) => isError);
  if (refused) throw new Error(`A subagent could not start: ${refused.text}`);
  const launched = results.flatMap(({ text }) => /^Async agent launched.*?agentId: (\w+)/s.exec(text)?.[1] ?? []);
  while (!launched.every((id) => conversation.heard.includes(`<task-id>${id}</task-id>`))) yield 'Waiting for them.';
}

/** Makes these calls one after another, whatever comes of them. */
export function calling(...calls: ToolCall[]): Player {
  return function* () {
    for (const call of calls) yield [call];
    return 'Done.';
  };
}
