import type { Language } from './language.ts';
import { BARE_VERSION, CHARACTER, everyMatchOf, INDENT, linesStarting, SLASHES, words } from './syntax.ts';

const PUB = String.raw`(?:pub(?:\(\w+\))? )?`;
const RAW_STRING = /\bb?r(?<fence>#*)"[\s\S]*?"\k<fence>/;
const STRING = /"(?:[^"\\]|\\[\s\S])*"/;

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
    prefixes: ['.cargo'],
    buildCaches: ['target'],
  },
};
