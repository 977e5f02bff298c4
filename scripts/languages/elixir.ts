import type { Language } from './language.ts';
import {
  BY_KEYWORD,
  DOUBLE,
  everyMatchOf,
  HASH,
  INDENT,
  linesStarting,
  SINGLE,
  TRIPLE,
  withoutFailFast,
  words,
} from './syntax.ts';

export const elixir: Language = {
  name: 'Elixir',
  endings: words('ex exs'),
  pitfalls: 'clauses that no longer match, nil and false, atoms made from input, bytes taken for graphemes',
  manifests: ['mix.exs'],
  lockFiles: { 'mix.lock': 'mix deps.get' },
  versionFiles: ['.exenv-version'],
  runtimes: [
    { title: 'Elixir', names: ['elixir'], program: 'elixir', conda: 'elixir', versionArgument: '--short-version' },
  ],
  guess: ({ has }) =>
    has('mix.exs')
      ? {
          setup: ['mix local.hex --force', 'mix local.rebar --force', 'mix deps.get'],
          lint: [has('.formatter.exs') && 'mix format --check-formatted'],
          test: 'mix test',
        }
      : undefined,
  testFiles: [/_test\.exs$/],
  definitions: {
    function: linesStarting(String.raw`${INDENT}def(?:p|macrop?)? (\w+)`),
    type: linesStarting(String.raw`${INDENT}def(?:module|protocol) (?:\w+\.)*(\w+)`),
  },
  dialect: {
    endings: words('ex exs'),
    inert: everyMatchOf(HASH, TRIPLE, DOUBLE, SINGLE),
    definition: everyMatchOf(BY_KEYWORD),
    leftovers: { debugger: /\bIEx\.pry\b|\bdbg\(/, print: /\bIO\.(?:inspect|puts)\b/, skip: /@(?:module)?tag :skip\b/ },
  },
  tools: {
    interpreters: /^elixir$/,
    allowed: words('elixir mix erl rebar3'),
    publishingTasks: [
      [/^mix$/, /^hex\.(?:publish|retire|owner|user|organization)$/],
      [/^rebar3$/, /^(?:publish|retire|owner)$/],
    ],
    installing: [[/^mix$/, /^(?:deps\.(?:get|update)|local\.(?:hex|rebar))$/]],
    alwaysInstalling: /^rebar3$/,
  },
  toolchain: { installed: ['deps'], buildCaches: ['_build'] },
  packageName: /\bapp: :(\w+)/,
  runners: [
    {
      command: /^mix test(?: |$)/,
      keepGoing: withoutFailFast,
      lines: { failed: /^ +\d+\) ((?:doctest|test|property) .+ \([\w.]+\))$/ },
      totals: [/(?:^|, )(?<total>\d+) tests?, (?<failed>\d+) failures?(?:.*, (?<skipped>\d+) skipped)?/],
    },
  ],
  obstacles: {
    missing: [/^Unchecked dependencies|^\*\* \(Mix\) The task .* could not be found/],
    compile: [/^== Compilation error|\((?:Compile|Syntax|TokenMissing)Error\)/],
  },
  undefinedName: /UndefinedFunctionError|undefined function/,
};
