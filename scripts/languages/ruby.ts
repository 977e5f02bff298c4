import { join } from 'node:path';
import type { Language } from './language.ts';
import { DOUBLE, everyMatchOf, HASH, INDENT, linesStarting, SINGLE, SLASHED_PATTERN, words } from './syntax.ts';

const HEREDOC = /<<[~-]['"]?(?<tag>[A-Z_]+)[\s\S]*?^[ \t]*\k<tag>\b/;

export const ruby: Language = {
  name: 'Ruby',
  endings: ['rb'],
  pitfalls: 'nil, mutated arguments, keyword arguments, monkey patches',
  manifests: words('Gemfile *.gemspec'),
  lockFiles: { 'Gemfile.lock': 'bundle lock' },
  versionFiles: ['.ruby-version'],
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
};
