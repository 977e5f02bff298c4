import { join } from 'node:path';
import type { Files, Guess, Language } from './language.ts';
import {
  BARE_VERSION,
  DOUBLE,
  everyMatchOf,
  HASH,
  INDENT,
  linesStarting,
  SINGLE,
  SLASHED_PATTERN,
  withoutFailFast,
  words,
} from './syntax.ts';

const HEREDOC = /<<[~-]['"]?(?<tag>[A-Z_]+)[\s\S]*?^[ \t]*\k<tag>\b/;

export const ruby: Language = {
  name: 'Ruby',
  endings: ['rb'],
  pitfalls: 'nil, mutated arguments, keyword arguments, monkey patches',
  manifests: words('Gemfile *.gemspec'),
  lockFiles: { 'Gemfile.lock': 'bundle lock' },
  versionFiles: ['.ruby-version'],
  runtimes: [
    {
      title: 'Ruby',
      names: ['ruby'],
      program: 'ruby',
      conda: 'ruby',
      series: 2,
      pins: { '.ruby-version': BARE_VERSION },
      installs: words('$RBENV_ROOT/versions ~/.rubies'),
    },
  ],
  guess,
  testFiles: [/^test_.*\.rb$/, /(?:[_-](?:unit)?tests?|_spec)\.rb$/],
  definitions: {
    function: linesStarting(String.raw`${INDENT}def (?:self\.)?(\w+)`),
    type: linesStarting(String.raw`${INDENT}(?:class|module) (?:\w+::)*(\w+)`),
    constant: linesStarting(String.raw`${INDENT}([A-Z]\w*) = ['"\d[%]`),
  },
  dialect: {
    endings: words('rb rake'),
    inert: everyMatchOf(/^=begin[\s\S]*?^=end/, HEREDOC, HASH, DOUBLE, SINGLE, SLASHED_PATTERN),
    definition: everyMatchOf(/\bdef[ \t]+(?:self\.)?(\w+[?!]?)/),
    constructors: ['initialize'],
    leftovers: {
      debugger: /^\s*(?:debugger|byebug|binding\.(?:pry|irb))\s*$/,
      print: /^\s*(?:printf?\(|(?:puts|pp) (?!\s*=))/,
      focus: /^\s*f(?:it|describe)(?:\(|\s+do\b)/,
      skip: /^\s*x(?:it|describe)[( ]/,
    },
  },
  tools: {
    interpreters: /^ruby$/,
    allowed: words('ruby bundle rake rspec'),
    linters: words('rubocop standardrb'),
    denied: ['gem push'],
    publishing: [[/^gem$/, /^(?:push|yank|owner|signin)$/]],
    publishingTasks: [[/^rake$/, /^(?:publish|deploy|release)(?:$|:)/]],
    installing: [[/^bundle$/, /^(?:install|add|lock|update)$/]],
    wrapping: [[/^bundler?$/, /^exec$/]],
    editingInPlace: ['ruby'],
  },
  toolchain: {
    roots: { RBENV_ROOT: '.rbenv' },
    inherited: ['RBENV_VERSION'],
    // Bundler installs here too, beside the machine's gems, so a plain `rake` finds both.
    variables: (home) => ({ GEM_HOME: join(home, '.gem') }),
    prefixes: ['.gem'],
    installed: ['.bundle'],
  },
  packageName: /\.name\s*=\s*["']([^"']+)/,
  runners: [
    {
      command: /\brspec(?: |$)/,
      keepGoing: withoutFailFast,
      variables: (report) => ({ SPEC_OPTS: `--format progress --format json --out ${report}` }),
      lines: { failed: /^rspec \S+ # (.+)$/, unloaded: /^An error occurred while loading (\S+)\.$/ },
      totals: [/^(?<total>\d+) examples?, (?<failed>\d+) failures?(?:, (?<skipped>\d+) pending)?/],
    },
    // Minitest
    {
      variables: () => ({ TESTOPTS: '-v' }),
      lines: {
        passed: /^(\S.*#test_.+) = [\d.]+ s = \.$/,
        failed: /^(\w[\w:]*#test_.+?)(?: \[.*\])?:$/,
        skipped: /^(\S.*#test_.+) = [\d.]+ s = S$/,
      },
      totals: [
        /^(?<total>\d+) runs, \d+ assertions, (?<failed>\d+) failures, (?<errors>\d+) errors, (?<skipped>\d+) s/,
      ],
    },
    // test-unit
    {
      lines: { failed: /^(?:Failure|Error): (\S.*?\([A-Z][\w: ]*\))(?::|$)/ },
      totals: [/^(?<total>\d+) tests, \d+ assertions, (?<failed>\d+) failures, (?<errors>\d+) errors/],
    },
  ],
  obstacles: {
    missing: [
      /Could not find .+ in (?:locally installed gems|any of the)|Bundler::GemNotFound|^bundler: command not found/,
    ],
    import: [/\bLoadError\b/],
    syntax: [/\(SyntaxError\)$/],
    collection: [/errors? occurred outside of examples/],
  },
  undefinedName: /undefined (?:local variable|method)|uninitialized constant|unknown keyword/,
};

function guess({ has, paths }: Files): Guess | undefined {
  if (!has('Gemfile')) return undefined;
  const hasSpecs = paths.some((path) => path.startsWith('spec/') && path.endsWith('_spec.rb'));
  return {
    setup: ['bundle install'],
    lint: [has('.rubocop.yml') && 'bundle exec rubocop'],
    test: hasSpecs ? 'bundle exec rspec' : has('Rakefile') && 'bundle exec rake test',
  };
}
