// An allow covers a whole command line, so it is given only to one that bash and zsh read alike and that runs nothing
// else: words without expansions, and at most a here-document whose text the shell leaves alone.
import { type Command, type CommandArgument, parse, type Redirection, type SyntaxNode, type WordPart } from 'unbash';
import { unlessThrown } from '../lib/errors.ts';
import { shellWord } from '../lib/terminal.ts';

/** Unquoted characters that mean nothing to either shell, or an escaped one. */
const BARE = /^(?:[\w@%+=:,./#~^-]|\\.)*$/;
const SPECIAL_AT_START = /^[#~=^]/;
const CONTROL = /(?![\n\t])\p{Cc}/u;
/** All that may follow in a pipe. It names no file. */
const SHORTENING = /^(?:head|tail)(?: -[nc] ?\+?\d+| -\d+)?$/;

/** A `submit` with its answer in single quotes. */
const QUOTED_ANSWER = /^(\S*superhuman submit [^']*)'(\s*\{.*\}\s*)'([^']*)$/s;

export interface PlainCommand {
  words: string[];
  /** The text of its here-document. */
  input?: string;
  isAfterCd: boolean;
  isPiped: boolean;
}

export function plainCommand(typed: string): PlainCommand | undefined {
  const line = withAnswerRequoted(typed);
  const { commands: statements, errors } = parse(line);
  const [statement] = statements;
  if (!statement || statements.length > 1 || statement.background || errors || CONTROL.test(line)) return undefined;
  const piped = afterCd(statement.command);
  const command = beforeShortening(piped, line);
  if (!isPlain(command) || !command.redirects.every(isHarmless)) return undefined;
  return {
    words: [command.name, ...command.args].flatMap((word) => (word?.type === 'Word' ? word.value : [])),
    input: command.redirects.findLast((redirect) => redirect.type === 'HereDoc')?.body.text,
    isAfterCd: piped !== statement.command,
    isPiped: command !== piped,
  };
}

/** Each probe that ends the line, after whatever comes before them. */
export function splitOffProbes(line: string): string[] {
  if (!line.includes('superhuman probe')) return [line];
  const starts = parse(line).commands.map(({ pos }) => pos);
  const statements = starts.map((start, index) => line.slice(start, starts[index + 1]));
  const isProbe = (text: string): boolean => plainCommand(text)?.words.slice(0, 2).join(' ') === 'superhuman probe';
  const first = statements.findLastIndex((text) => !isProbe(text)) + 1;
  return [line.slice(0, starts[first]).trim(), ...statements.slice(first)].filter(Boolean);
}

/** A shell would drop a bare apostrophe from an answer, or run what follows it. Valid JSON shows what was meant. */
function withAnswerRequoted(line: string): string {
  const [, before, answer = '', after] = QUOTED_ANSWER.exec(line.trim()) ?? [];
  return unlessThrown(() => JSON.parse(answer)) ? `${before}${shellWord(answer)}${after}` : line;
}

function afterCd(node: SyntaxNode): SyntaxNode {
  if (node.type !== 'AndOr' || node.operators.join() !== '&&') return node;
  const [first, second = node] = node.commands;
  return first?.type === 'Command' && first.name?.text === 'cd' && first.redirects.length === 0 ? second : node;
}

function beforeShortening(node: SyntaxNode, line: string): SyntaxNode {
  if (node.type !== 'Pipeline' || node.prefixes.length > 0 || node.operators.join() !== '|') return node;
  const [first = node, second = node] = node.commands;
  return SHORTENING.test(line.slice(second.pos, second.end)) ? first : node;
}

function isPlain(node: SyntaxNode): node is Command {
  if (node.type !== 'Command' || !node.name || node.prefix.length > 0) return false;
  return [node.name, ...node.args].every(isLiteralWord);
}

function isLiteralWord(word: CommandArgument): boolean {
  if (word.type !== 'Word' || SPECIAL_AT_START.test(word.text)) return false;
  return word.parts ? word.parts.every(isLiteralPart) : BARE.test(word.text);
}

function isLiteralPart(part: WordPart): boolean {
  if (part.type === 'DoubleQuoted') return !/[$`]|\\\n/.test(part.text.replace(/\\./g, ''));
  return part.type === 'SingleQuoted' || (part.type === 'Literal' && BARE.test(part.text));
}

function isHarmless(redirect: Redirection): boolean {
  if (redirect.type === 'Redirect') return redirect.operator === '>&' && redirect.target?.text === '1';
  if (redirect.type !== 'HereDoc' || redirect.operator !== '<<' || !redirect.closing) return false;
  return /^(['"])\w+\1$/.test(redirect.delimiter?.text ?? '');
}
