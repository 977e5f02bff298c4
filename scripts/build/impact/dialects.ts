/** What a text search must know of a family of languages whose files can call one another. */
export interface Dialect {
  endings: string[];
  /** Comments and strings. */
  inert: RegExp;
  /** The start of a function's definition, up to its name, which is the first group that matched. */
  definition: RegExp;
  /** Whether a name that a file defines at its top level hides the same name from elsewhere. */
  shadows?: boolean;
}

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'gm');

const SLASHES = /\/\/.*|\/\*[\s\S]*?(?:\*\/|(?![\s\S]))/;
const HASH = /(?<!\$)#.*/;
const DOUBLE = /"(?:[^"\\\n]|\\[\s\S])*"/;
const SINGLE = /'(?:[^'\\\n]|\\[\s\S])*'/;
const LONG_DOUBLE = /"(?:[^"\\]|\\[\s\S])*"/;
const TRIPLE = /"""(?:[^\\]|\\[\s\S])*?"""|'''(?:[^\\]|\\[\s\S])*?'''/;
/** Unlike a Rust lifetime or a digit separator, it closes after one character. */
const CHARACTER = /'(?:[^'\\\n]|\\.[^'\n]{0,8})'/;
const SLASHED_PATTERN = /(?<=[(,=:~!&|?] ?)\/(?![*/ ])(?:[^/\\\n]|\\.){1,500}\//;
const HEREDOC = /<<[~-]['"]?(?<tag>[A-Z_]+)[\s\S]*?^[ \t]*\k<tag>\b/;

/** A type and then a name, as the C family declares a function. */
const TYPED =
  /^[ \t]*(?!(?:return|else|new|throw|case|await|yield|typedef|delete|assert|do|co_\w+)\b)(?:[A-Za-z_@][\w:<>,.?[\]*&]*[ \t]+[*&]*){1,8}(?:\w+::)*(\w+)(?= ?\()/;
const TYPE_ON_LINE_ABOVE = /^(?:\w+::)*(\w*[a-z]\w*)(?= ?\([^;\n]*$)/;
const BY_KEYWORD = /\b(?:fun|func|function|fn|defp?|sub)[ \t]+(?:<[^>\n]*> )?(?:\w+[.:])*(\w+)/;

export const SCRIPT: Dialect = {
  endings: ['js', 'jsx', 'mjs', 'cjs', 'ts', 'tsx', 'mts', 'cts', 'vue', 'svelte', 'astro'],
  inert: anyOf(SLASHES, DOUBLE, SINGLE, /`(?:[^`\\]|\\[\s\S])*`/, SLASHED_PATTERN),
  definition: anyOf(/\bfunction\*? ([\w$]+)/, /\b(?:const|let|var) ([\w$]+)(?= = (?:async )?\([^()]*\) =>)/),
  shadows: true,
};

const DIALECTS: Dialect[] = [
  SCRIPT,
  {
    endings: ['py', 'pyi', 'pyx'],
    inert: anyOf(HASH, TRIPLE, DOUBLE, SINGLE),
    definition: anyOf(/\bdef[ \t]+(\w+)/),
    shadows: true,
  },
  {
    endings: ['go'],
    inert: anyOf(SLASHES, DOUBLE, CHARACTER, /`[^`]*`/),
    definition: anyOf(/^func (?:\([^()\n]*\) )?(\w+)/),
  },
  {
    endings: ['rs'],
    inert: anyOf(SLASHES, /\bb?r(?<fence>#*)"[\s\S]*?"\k<fence>/, LONG_DOUBLE, CHARACTER),
    definition: anyOf(/\bfn[ \t]+(\w+)/),
    shadows: true,
  },
  {
    endings: ['rb', 'rake'],
    inert: anyOf(/^=begin[\s\S]*?^=end/, HEREDOC, HASH, DOUBLE, SINGLE, SLASHED_PATTERN),
    definition: anyOf(/\bdef[ \t]+(?:self\.)?(\w+[?!]?)/),
  },
  {
    endings: ['c', 'h', 'cc', 'cpp', 'cxx', 'hh', 'hpp', 'hxx', 'inc', 'cu', 'm', 'mm'],
    inert: anyOf(SLASHES, /\bR"(?<fence>\w*)\([\s\S]*?\)\k<fence>"/, DOUBLE, CHARACTER),
    definition: anyOf(TYPED, TYPE_ON_LINE_ABOVE),
  },
  {
    endings: ['java', 'kt', 'kts', 'scala', 'groovy'],
    inert: anyOf(SLASHES, TRIPLE, DOUBLE, CHARACTER),
    definition: anyOf(BY_KEYWORD, TYPED),
  },
  ...['cs', 'dart'].map((ending) => ({
    endings: [ending],
    inert: anyOf(SLASHES, TRIPLE, DOUBLE, SINGLE),
    definition: anyOf(TYPED),
  })),
  ...['php', 'swift', 'zig'].map((ending) => ({
    endings: [ending],
    inert: anyOf(SLASHES, TRIPLE, DOUBLE, SINGLE),
    definition: anyOf(BY_KEYWORD),
  })),
  ...[
    ['ex', 'exs'],
    ['pl', 'pm', 't'],
  ].map((endings) => ({ endings, inert: anyOf(HASH, TRIPLE, DOUBLE, SINGLE), definition: anyOf(BY_KEYWORD) })),
];

/** These are called by the name of their class. */
export const CONSTRUCTORS = /^(?:__init__|__new__|initialize|__construct|constructor)$/;

export const endingOf = (path: string): string => /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '';

export function dialectOf(path: string): Dialect | undefined {
  const ending = endingOf(path);
  return DIALECTS.find(({ endings }) => endings.includes(ending));
}

const INTERPOLATION = /([$#]\{[^{}\n]*\})/;
const PYTHON_INTERPOLATION = /(\{[^{}\n]*\})/;

export const blank = (part: string): string => part.replace(/[^\n]/g, ' ');

/** A part of a file, such as a signature, with its strings kept. */
export function withoutComments(path: string, part: string): string {
  const inert = dialectOf(path)?.inert;
  return inert ? part.replace(inert, (found) => (/^(?:#|\/[/*])/.test(found) ? '' : found)) : part;
}

/** The text with its comments and strings blanked and every position kept. Code inside a string stays. */
export function codeOnly(path: string, text: string): string {
  const dialect = dialectOf(path);
  if (!dialect) return text;
  let end = 0;
  const parts = [...text.matchAll(dialect.inert)].map(({ 0: inert, index }) => {
    const before = text.slice(end, index);
    end = index + inert.length;
    const isFormatted = /^["']/.test(inert) && /\b(?:r?f|fr)$/i.test(before.slice(-3));
    const holes = isFormatted ? PYTHON_INTERPOLATION : /^["`<]/.test(inert) && INTERPOLATION;
    if (!holes) return before + blank(inert);
    const pieces = inert.split(holes).map((piece, place) => (place % 2 === 1 ? piece : blank(piece)));
    return before + pieces.join('');
  });
  return parts.join('') + text.slice(end);
}
