import type { Language } from './language.ts';
import {
  BARE_VERSION,
  BY_KEYWORD,
  DOUBLE,
  everyMatchOf,
  INDENT,
  linesStarting,
  SINGLE,
  SLASHES,
  withoutFailFast,
  words,
} from './syntax.ts';

const MODIFIERS = '(?:(?:public|protected|private|static|final|abstract|readonly) )*';
const HEREDOC = /<<<['"]?(?<tag>\w+)[\s\S]*?^[ \t]*\k<tag>\b/;
/** `#[` opens an attribute. */
const HASH_COMMENT = /#(?!\[).*/;

const PHPUNIT_TOTALS = new RegExp(
  String.raw`^Tests: (?<total>\d+), Assertions: \d+(?:, Errors: (?<errors>\d+))?(?:, Failures: (?<failed>\d+))?` +
    String.raw`(?:.*Skipped: (?<skipped>\d+))?`,
);

export const php: Language = {
  name: 'PHP',
  endings: ['php'],
  pitfalls: 'loose comparison, `empty` and `isset` on "0" and null, numeric string keys, the oldest supported version',
  manifests: ['composer.json'],
  lockFiles: { 'composer.lock': 'composer update --lock' },
  versionFiles: ['.php-version'],
  runtimes: [
    {
      title: 'PHP',
      names: ['php'],
      program: 'php',
      conda: 'php',
      series: 2,
      pins: { '.php-version': BARE_VERSION },
      installs: ['$PHPENV_ROOT/versions'],
    },
  ],
  guess: ({ has }) => (has('composer.json') ? { setup: ['composer install'], test: 'phpunit' } : undefined),
  testFiles: [/[a-z0-9]Test\.php$/, /\.phpt$/],
  definitions: {
    function: linesStarting(String.raw`${INDENT}${MODIFIERS}function &?(\w+)`),
    type: linesStarting(String.raw`${MODIFIERS}(?:class|interface|trait|enum) (\w+)`),
    constant: linesStarting(String.raw`${INDENT}${MODIFIERS}const (?:\w+ )?(\w+) =`),
  },
  dialect: {
    endings: ['php'],
    inert: everyMatchOf(SLASHES, HASH_COMMENT, HEREDOC, DOUBLE, SINGLE),
    definition: everyMatchOf(BY_KEYWORD),
    constructors: ['__construct'],
    leftovers: {
      debugger: /^\s*(?:dd|xdebug_break)\(/,
      print: /^\s*(?:var_dump|print_r|dump|printf?)\(/,
      focus: /\)->only\(\)/,
      skip: /\bmarkTest(?:Skipped|Incomplete)\(/,
    },
  },
  tools: {
    interpreters: /^php$/,
    allowed: words('php composer phpunit simple-phpunit paratest pest phpstan psalm'),
    linters: words('phpcs php-cs-fixer pint'),
    installing: [[/^composer$/, /^(?:install|i|update|u|require)$/]],
    wrapping: [[/^composer$/, /^exec$/]],
  },
  toolchain: {
    roots: { PHPENV_ROOT: '.phpenv' },
    // Composer ends a script after 300 s of its own accord, and as root it leaves out the project's plugins.
    variables: () => ({ COMPOSER_NO_INTERACTION: '1', COMPOSER_PROCESS_TIMEOUT: '0', COMPOSER_ALLOW_SUPERUSER: '1' }),
    programFolders: ['vendor/bin'],
    installed: ['vendor'],
  },
  runners: [
    {
      command: /^(?:\w+=\S* )*(?:php (?:-\S+ )*)?\S*(?:phpunit|paratest|pest)(?: |$)/,
      keepGoing: withoutFailFast,
      options: (report) => `--log-junit ${report}`,
      lines: { failed: /^\d+\) ([\w\\]+::\w.*)$/ },
      totals: [/^OK \((?<total>\d+) tests?,/, PHPUNIT_TOTALS],
    },
  ],
  obstacles: {
    missing: [/^Could not open input file|Failed opening required '.*autoload\.php/],
    syntax: [/^(?:PHP )?Parse error:/],
    'no-test': [/^No tests executed/],
  },
  undefinedName: /Call to undefined|Class .* not found|Undefined (?:constant|property)|Unknown named parameter/,
};
