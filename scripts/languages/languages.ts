export type SymbolKind = 'function' | 'type' | 'constant';

export interface Language {
  name: string;
  endings: string[];
  /** Lines that define a symbol. The first group that matched is its name. */
  definitions?: Partial<Record<SymbolKind, RegExp>>;
}

const lines = (...patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join('|')})`, 'gm');

const INDENT = '[ \\t]{0,8}';
const EXPORT = '(?:export )?(?:default )?(?:declare )?';
const SCRIPT = {
  function: lines(
    String.raw`${EXPORT}(?:async )?function\*? ?(\w+)`,
    String.raw`${EXPORT}(?:const|var|let) (\w+) = (?:async )?(?:function\b|(?:\([^()\n]*\)|\w+) =>)`,
    String.raw`\w+(?:\.\w+)?\.(\w+) = (?:async )?function\b`,
  ),
  type: lines(String.raw`${EXPORT}(?:abstract )?(?:class|interface|type|enum) (\w+)`),
  constant: lines(String.raw`${EXPORT}const (\w+) = ['"\d]`),
};
const C_FAMILY = {
  function: lines(
    String.raw`(?!typedef|return|else)(?:[A-Za-z_][\w:<>*&()]{0,60} {1,4}){1,5}[*&]{0,2}(?:\w+::)?(\w+)\([^;\n]*$`,
  ),
  type: lines(String.raw`(?:typedef )?(?:struct|class|enum|union) (\w+)(?= ?[{:]|\r?\n\{)`, String.raw`\} (\w+);`),
  constant: lines(String.raw`#define (\w+) +[\d"(]`),
};
const PUB = String.raw`(?:pub(?:\(\w+\))? )?`;
const MODIFIERS = '(?:(?:public|protected|private|static|final|abstract|sealed|synchronized|default) )';

const LANGUAGES: Language[] = [
  {
    name: 'Python',
    endings: ['py', 'pyi'],
    definitions: {
      function: lines(String.raw`(?: {4})?(?:async )?def (\w+)`),
      type: lines(String.raw`class (\w+)`),
      constant: lines(String.raw`(\w+) = ['"\d]`),
    },
  },
  { name: 'JavaScript', endings: ['js', 'jsx', 'mjs', 'cjs'], definitions: SCRIPT },
  { name: 'TypeScript', endings: ['ts', 'tsx', 'mts', 'cts'], definitions: SCRIPT },
  {
    name: 'Go',
    endings: ['go'],
    definitions: {
      function: lines(String.raw`func (\w+)`),
      type: lines(String.raw`type (\w+)`),
      constant: lines(String.raw`const (\w+)`),
    },
  },
  {
    name: 'Rust',
    endings: ['rs'],
    definitions: {
      function: lines(String.raw`${INDENT}${PUB}(?:(?:const|async|unsafe) )*fn (\w+)`),
      type: lines(String.raw`${PUB}(?:struct|enum|trait|type) (\w+)`),
      constant: lines(String.raw`${PUB}(?:const|static) (\w+):`),
    },
  },
  {
    name: 'Java',
    endings: ['java'],
    definitions: {
      function: lines(String.raw`${INDENT}${MODIFIERS}+[\w.<>?,[\]]+ (\w+)\(`),
      type: lines(String.raw`${MODIFIERS}*(?:class|interface|enum|record) (\w+)`),
      constant: lines(String.raw`${INDENT}(?:\w+ )?static final (?:int|long|String) (\w+) =`),
    },
  },
  { name: 'C', endings: ['c', 'h'], definitions: C_FAMILY },
  { name: 'C++', endings: ['cc', 'cpp', 'cxx', 'hh', 'hpp', 'hxx'], definitions: C_FAMILY },
  {
    name: 'Ruby',
    endings: ['rb'],
    definitions: {
      function: lines(String.raw`${INDENT}def (?:self\.)?(\w+)`),
      type: lines(String.raw`${INDENT}(?:class|module) (?:\w+::)*(\w+)`),
      constant: lines(String.raw`${INDENT}([A-Z]\w*) = ['"\d[%]`),
    },
  },
  ...Object.entries({
    Kotlin: 'kt',
    Scala: 'scala',
    Swift: 'swift',
    'C#': 'cs',
    PHP: 'php',
    Perl: 'pl',
    Lua: 'lua',
    Zig: 'zig',
    Dart: 'dart',
    Elixir: 'ex',
    Haskell: 'hs',
    Vue: 'vue',
    Svelte: 'svelte',
    Shell: 'sh',
  }).map(([name, ending]) => ({ name, endings: [ending] })),
];

const BY_ENDING = new Map(LANGUAGES.flatMap((language) => language.endings.map((ending) => [ending, language])));

export function languageOf(path: string): Language | undefined {
  const dot = path.lastIndexOf('.');
  return dot < 0 ? undefined : BY_ENDING.get(path.slice(dot + 1));
}
