// A scripted contributor inside Claude Code. It knows only what briefs tell it, and acts only through tools.
import { join } from 'node:path';
import { checkoutDir } from '../../scripts/state/paths.ts';
import type { Script } from '../demo/script.ts';
import { bash, type Conversation, delegate, type Part, type Player, use } from './conversation.ts';

const HEADING = /^# Run (\S+) on \S+: (\S+)$/m;
const SUBMIT = /^superhuman submit --run (\S+) --node (\S+) [^']*/m;
const OPTIONAL_KEY = /^ "([\w-]+)"\?: \{/gm;
const DELEGATION = /Start `(superhuman:[\w-]+)` with this prompt[^\n]*\s+([^\n]+).*read your next brief in (\S+)/s;
const DISPATCH = /start a `(superhuman:[\w-]+)` subagent for each repo/;
const COMMAND = /\b(?:[Rr]un|wait with) `(superhuman [^`]+)`/;

/** Plays a slash command, its subagents, or a prompt that says "Run `superhuman …`", as far as the approval gate. */
export function contributor(script: Script): Player {
  const visits = new Map<string, number>();

  /** Does what the script has for a node, and gives that node's answer. */
  function* perform(brief: string, run: string, node: string): Part<unknown> {
    const visit = visits.get(`${run} ${node}`) ?? 0;
    visits.set(`${run} ${node}`, visit + 1);
    const line = script[node]?.({ visit, brief });
    if (!line) throw new Error(`The script has no lines for this brief:\n${brief}`);
    for (const { path, from, to } of line.edits ?? []) {
      const file_path = join(checkoutDir(run), path);
      if (from !== '') yield* read(file_path);
      const { isError, text } = yield* from === ''
        ? use('Write', { file_path, content: to })
        : use('Edit', { file_path, old_string: from, new_string: to });
      if (isError) throw new Error(`The edit of ${path} failed: ${text}`);
    }
    if (line.probe) yield* bash(`superhuman probe --run ${run} <<'PROBE'\n${line.probe}\nPROBE`);
    return line.answer;
  }

  function* answer(brief: string, [submit = '', run = '', node = '']: string[]): Part {
    let whole = yield* perform(brief, run, node);
    for (const [, later = ''] of brief.slice(brief.indexOf(submit)).matchAll(OPTIONAL_KEY)) {
      if (later === node || !(later in script)) continue;
      whole = Object.assign({}, whole, { [later]: yield* perform(brief, run, later) });
    }
    return yield* output(`${submit}'${JSON.stringify(whole, null, 2).replaceAll("'", '\\u0027')}'`);
  }

  /** Gives the next brief, or nothing where this one says to stop. */
  function* obey(conversation: Conversation, brief: string): Part<string | undefined> {
    if (brief.includes('The person is being asked')) return undefined;
    const material = /Read all of it in (\S+)/.exec(brief)?.[1];
    const [, type, prompt, handedBack] = DELEGATION.exec(brief) ?? [];
    if (type && prompt && handedBack) {
      yield* delegate(conversation, type, [prompt]);
      return yield* read(handedBack);
    }
    const submit = SUBMIT.exec(brief);
    if (submit) return yield* answer(material ? brief + (yield* read(material)) : brief, submit);
    const goesOn = /This step is still running|No answer has been accepted/.test(brief);
    const command = COMMAND.exec(brief)?.[1];
    return goesOn && command ? yield* output(command) : undefined;
  }

  function* drive(conversation: Conversation, first: string): Part {
    let brief = first;
    for (;;) {
      const next = yield* obey(conversation, brief);
      if (next === undefined) return brief;
      brief = next;
    }
  }

  function* conduct(conversation: Conversation, first: string): Part {
    const goOn = /`(superhuman \w+ --continue)`/.exec(first)?.[1];
    if (!goOn) return first;
    const type = DISPATCH.exec(first)?.[1];
    const prompts = [...first.matchAll(/^- \S+: (.+)$/gm)].map(([, prompt = '']) => prompt);
    if (type) yield* delegate(conversation, type, prompts);
    else {
      for (const [, next = ''] of first.matchAll(/`(superhuman next [^`]+)`/g)) {
        yield* drive(conversation, yield* output(next));
      }
    }
    if (first.includes('These runs are not finished')) return first;
    return yield* conduct(conversation, yield* output(goOn));
  }

  return function* (conversation) {
    const task = /^Read (\S+) and do what it says\.$/m.exec(conversation.heard)?.[1];
    const first = yield* task ? read(task) : output(openingCommand(conversation.heard));
    const last = yield* /^# The (?:loop|fleet):/m.test(first)
      ? conduct(conversation, first)
      : drive(conversation, first);
    return HEADING.exec(last)?.[0] ?? last;
  };
}

function openingCommand(prompt: string): string {
  const command = /Run `(superhuman [^`]+)`/.exec(prompt)?.[1];
  if (!command) throw new Error(`The prompt names no command:\n${prompt}`);
  const args = /<command-args>(.*?)<\/command-args>/.exec(prompt)?.[1]?.match(/\S+/g) ?? [];
  return [command, ...args.map((word) => `'${word}'`)].join(' ');
}

function* output(command: string): Part {
  return (yield* bash(command)).text;
}

function* read(file_path: string): Part {
  const { text, isError } = yield* use('Read', { file_path });
  if (isError) throw new Error(`${file_path} could not be read: ${text}`);
  return text.replace(/^ *\d+[\t→]/gm, '');
}
