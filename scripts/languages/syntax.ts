// The pieces from which the languages' patterns are made.

export const words = (text: string): string[] => text.trim().split(/\s+/);

/** Finds every match of any of the patterns, in a whole file. */
export const everyMatchOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), 'gm');

export const linesStarting = (...patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join('|')})`, 'gm');

export const INDENT = '[ \\t]{0,8}';

export const SLASHES = /\/\/.*|\/\*[\s\S]*?(?:\*\/|(?![\s\S]))/;
export const HASH = /(?<!\$)#.*/;
export const DOUBLE = /"(?:[^"\\\n]|\\[\s\S])*"/;
export const SINGLE = /'(?:[^'\\\n]|\\[\s\S])*'/;
export const TRIPLE = /"""(?:[^\\]|\\[\s\S])*?"""|'''(?:[^\\]|\\[\s\S])*?'''/;
/** Unlike a Rust lifetime or a digit separator, it closes after one character. */
export const CHARACTER = /'(?:[^'\\\n]|\\.[^'\n]{0,8})'/;
export const SLASHED_PATTERN = /(?<=[(,=:~!&|?] ?)\/(?![*/ ])(?:[^/\\\n]|\\.){1,500}\//;

const STATEMENT = String.raw`(?:return|else|new|throw|case|await|yield|typedef|delete|assert|do|co_\w+)\b`;
const TYPE = String.raw`(?:[A-Za-z_@][\w:<>,.?[\]*&]*[ \t]+[*&]*){1,8}`;
/** A type and then a name, as the C family declares a function. */
export const TYPED = new RegExp(String.raw`^[ \t]*(?!${STATEMENT})${TYPE}(?:\w+::)*(\w+)(?= ?\()`);
export const BY_KEYWORD = /\b(?:fun|func|function|fn|defp?|sub)[ \t]+(?:<[^>\n]*> )?(?:\w+[.:])*(\w+)/;

/** A file that holds a version and little else. */
export const BARE_VERSION = /^\D{0,12}?(\d+(?:\.\d+)*)/;

/** For a runner that stops early only when it is told to. */
export const withoutFailFast = (command: string): string =>
  command.replace(/ (?:--?fail-?fast|--bail|--stop-on-\w+|--max-failures)(?:[= ]\d+)?(?!\S)/g, '');
