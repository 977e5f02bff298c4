// What a word of a command line comes to, as far as that can be told without running anything.
import type { DoubleQuotedChild, Word, WordPart } from 'unbash';

export interface ShellWord {
  /** Without its quotes, and with known variables filled in. Other expansions stand as they were written. */
  value: string;
  /** The start of the value that is certain. */
  known: string;
  /** The shell text for the remainder, from the first pattern or unknown expansion. Empty if all is known. */
  rest: string;
  /** It used `~` or an inherited variable, which mean something else in the sandbox. */
  isInherited: boolean;
  /** The whole line, with other shell text in this word's place. */
  replace(text: string): string;
}

export interface Variables {
  inherited: NodeJS.ProcessEnv;
  /** Set by the line itself. One whose value cannot be told has none. */
  own: Map<string, string | undefined>;
}

interface Piece {
  value: string;
  /** Shell text that means the same when it stands alone. */
  text: string;
  isKnown: boolean;
  isInherited?: boolean;
}

export function evaluate(word: Word, variables: Variables, replace: ShellWord['replace']): ShellWord {
  const parts = word.parts ?? [{ ...word, type: 'Literal', text: word.text, value: word.value }];
  const pieces = parts.flatMap((part) => piecesOf(part, variables));
  const [first] = pieces;
  const { HOME } = variables.inherited;
  if (first && HOME && /^~(?:$|\/)/.test(word.text)) {
    pieces[0] = { ...first, value: HOME + first.value.slice(1), isInherited: true };
  }
  const firstUnknown = pieces.findIndex(({ isKnown }) => !isKnown);
  const known = pieces.slice(0, firstUnknown < 0 ? undefined : firstUnknown);
  return {
    value: pieces.map(({ value }) => value).join(''),
    known: known.map(({ value }) => value).join(''),
    rest: pieces
      .slice(known.length)
      .map(({ text }) => text)
      .join(''),
    isInherited: known.some(({ isInherited }) => isInherited),
    replace,
  };
}

function piecesOf(part: WordPart | DoubleQuotedChild, variables: Variables): Piece[] {
  const { text } = part;
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return [{ value: part.value, text, isKnown: true }];
    case 'DoubleQuoted':
      return part.parts
        .flatMap((child) => piecesOf(child, variables))
        .map((piece) => ({ ...piece, text: `"${piece.text}"` }));
    case 'SimpleExpansion':
      return [variable(text.slice(1), text, variables)];
    case 'ParameterExpansion':
      return [variable(text.slice('${'.length, -1), text, variables)];
    default:
      return [{ value: text, text, isKnown: false }];
  }
}

function variable(name: string, text: string, { own, inherited }: Variables): Piece {
  const isInherited = !own.has(name) && Object.hasOwn(inherited, name);
  const value = isInherited ? inherited[name] : own.get(name);
  return { value: value ?? text, text, isKnown: value !== undefined, isInherited };
}
