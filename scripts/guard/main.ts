// Claude Code's hooks. They run on tool calls, so nothing here may load a schema validator or a command-line parser.
import { readFileSync, writeFileSync } from 'node:fs';
import { inboxNotice } from '../follow/notice.ts';
import { messageOf } from '../lib/errors.ts';
import { revokeTokens } from '../state/approval-tokens.ts';
import { ruleOnBash, ruleOnMonitor } from './bash.ts';
import { type Agent, nameOf, type Ruling, type ToolCall } from './call.ts';
import { ruleOnRead, ruleOnWrite } from './files.ts';
import { ruleOnGitHubTool } from './outward.ts';
import { afterCompaction, callBack, type Stop } from './session.ts';

type HookEvent =
  | { hook_event_name: 'SessionStart'; source?: string }
  | ({ hook_event_name: 'Stop' | 'SubagentStop' } & Stop & Agent)
  | ({ hook_event_name: 'PreToolUse' } & ToolCall);

const RULES = new Map<string, (call: ToolCall) => Ruling | undefined>([
  ['Bash', ruleOnBash],
  ['Monitor', ruleOnMonitor],
  ['Read', ruleOnRead],
  ['Grep', ruleOnRead],
  ['Glob', ruleOnRead],
  ['Edit', ruleOnWrite],
  ['Write', ruleOnWrite],
  ['NotebookEdit', ruleOnWrite],
]);

/** Reads one event from standard input. Exit code 2 would block the tool call, so a fault gives 1. */
export function main(): void {
  try {
    const output = answer(JSON.parse(readFileSync(0, 'utf8')));
    if (output) writeFileSync(1, JSON.stringify(output));
  } catch (error) {
    process.stderr.write(`superhuman: the guard failed: ${messageOf(error)}\n`);
    process.exitCode = 1;
  }
}

export function answer(event: HookEvent): object | undefined {
  if (event.hook_event_name === 'SessionStart' && event.source === 'compact') {
    const additionalContext = afterCompaction();
    return additionalContext ? { hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext } } : undefined;
  }
  if (event.hook_event_name === 'SessionStart') {
    // A system message is shown to the person, and costs the model's context nothing.
    const systemMessage = inboxNotice(new Date());
    return systemMessage ? { systemMessage } : undefined;
  }
  // An agent waits for its dialog and for the command in it. So a token that it has left unspent was refused.
  const agent = nameOf(event);
  if (agent) revokeTokens(agent, new Date());
  if (event.hook_event_name !== 'PreToolUse') {
    const reason = callBack(event);
    return reason ? { decision: 'block', reason } : undefined;
  }
  const ruling = (RULES.get(event.tool_name) ?? ruleOnGitHubTool)(event);
  return ruling && { hookSpecificOutput: { hookEventName: 'PreToolUse', ...ruling } };
}
