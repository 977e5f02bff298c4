import type { Language } from './language.ts';
import { BARE_VERSION, CHARACTER, everyMatchOf, INDENT, linesStarting, SLASHES, words } from './syntax.ts';

const PUB = String.raw`(?:pub(?:\(\w+\))? )?`;
const RAW_STRING = /\bb?r(?<fence>#*)"[\s\S]*?"\k<fence>/;
const STRING = /"(?:[^"\\]|\\[\s\S])*"/;

const TEST_ATTRIBUTE = String.raw`^#\[(?:cfg\((?:all\()?test\b.*|(?:\w+::)?test(?:\(.*)?)\]\r?\n`;
/** rustfmt closes an item with a brace in the column where it began, which spares us a parser. */
const ITEM = String.raw`(?:(?:#\[|//).*\r?\n)*(?:.*[;}]\r?$|[\s\S]*?^\};?\r?$)`;

const testLine = (result: string): RegExp =>
  new RegExp(String.raw`^test (.+?)(?: \(line \d+\))?(?: - should panic| - compile(?: fail)?)? \.\.\. ${result}`);

export const rust: Language = {
  name: 'Rust',
  endings: ['rs'],
  pitfalls: 'new panics, needless clones, overflow, feature flags, semver breaks',
  manifests: ['Cargo.toml'],
  lockFiles: { 'Cargo.lock': 'cargo update --workspace' },
  versionFiles: words('rust-toolchain rust-toolchain.toml'),
  runtimes: [
    {
      title: 'Rust',
      names: ['rust', 'cargo', 'rustc'],
      program: 'rustc',
      conda: 'rust',
      pins: {
        'rust-toolchain.toml': /^channel\s*=\s*"(\d[\d.]*)"/m,
        'rust-toolchain': BARE_VERSION,
        'Cargo.toml': /^rust-version\s*=\s*"(\d[\d.]*)"/m,
      },
      installs: ['$RUSTUP_HOME/toolchains'],
    },
  ],
  guess: ({ has }) =>
    has('Cargo.toml') ? { setup: ['cargo fetch'], smoke: ['cargo check'], test: 'cargo test --workspace' } : undefined,
  testFiles: [/^tests\.rs$/, /[_-](?:unit)?tests?\.rs$/],
  definitions: {
    function: linesStarting(String.raw`${INDENT}${PUB}(?:(?:const|async|unsafe) )*fn (\w+)`),
    type: linesStarting(String.raw`${PUB}(?:struct|enum|trait|type) (\w+)`),
    constant: linesStarting(String.raw`${PUB}(?:const|static) (\w+):`),
  },
  dialect: {
    endings: ['rs'],
    inert: everyMatchOf(SLASHES, RAW_STRING, STRING, CHARACTER),
    definition: everyMatchOf(/\bfn[ \t]+(\w+)/),
    shadows: true,
    leftovers: { debugger: /\bdbg!\(/, print: /^\s*e?println!\(/, skip: /#\[ignore\b/ },
  },
  tools: {
    allowed: words('cargo rustc'),
    linters: ['rustfmt'],
    denied: ['cargo publish'],
    publishing: [[/^cargo$/, /^(?:publish|yank|owner|login|release)$/]],
    installing: [[/^cargo$/, /^(?:fetch|add|update|install|generate-lockfile)$/]],
    wrapping: [[/^rustup$/, /^run$/]],
  },
  toolchain: {
    roots: { RUSTUP_HOME: '.rustup' },
    inherited: ['RUSTUP_TOOLCHAIN'],
    downloads: words('.cargo/registry .cargo/git'),
    prefixes: ['.cargo'],
    buildCaches: ['target/.rustc_info.json'],
  },
  packageName: /^name\s*=\s*"([^"]+)"/m,
  inlineTests: new RegExp(TEST_ATTRIBUTE + ITEM, 'gm'),
  runners: [
    {
      command: /^cargo (?:\+\S+ )?(?:test|nextest run)\b(?!.*-fail-fast)/,
      keepGoing: (command) => command.replace(/(?= -- )|$/, ' --no-fail-fast'),
      lines: {
        passed: testLine('ok$'),
        failed: testLine('FAILED$'),
        skipped: testLine('ignored'),
        unloaded: /^ {2}process didn't exit successfully: `\S*\/(\w+)-\w+.*\(signal/,
      },
    },
    {
      lines: {
        passed: /^\s*PASS \[[ \d.]+s\] (?:\([ \d/]+\) )?(.+)$/,
        failed: /^\s*FAIL \[[ \d.]+s\] (?:\([ \d/]+\) )?(.+)$/,
      },
    },
  ],
  obstacles: {
    missing: [/error: no such command|^error: failed to (?:get `.+` as a dependency|download)/],
    compile: [/^error(?:\[E\d+\]|: could not compile)/],
    'no-test': [/no test target named/],
  },
};
