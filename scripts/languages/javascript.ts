import { unlessThrown } from '../lib/errors.ts';
import type { Dialect, Files, Guess, Language, Runner, Script, TestResult } from './language.ts';
import {
  BARE_VERSION,
  DOUBLE,
  everyMatchOf,
  linesStarting,
  SINGLE,
  SLASHED_PATTERN,
  SLASHES,
  withoutFailFast,
  words,
} from './syntax.ts';

export const NODE_MANAGER = /^(?:npm|pnpm|yarn|bun)$/;

const EXPORT = '(?:export )?(?:default )?(?:declare )?';

const definitions = {
  function: linesStarting(
    String.raw`${EXPORT}(?:async )?function\*? ?(\w+)`,
    String.raw`${EXPORT}(?:const|var|let) (\w+) = (?:async )?(?:function\b|(?:\([^()\n]*\)|\w+) =>)`,
    String.raw`\w+(?:\.\w+)?\.(\w+) = (?:async )?(?:function\b|(?:\([^()\n]*\)|\w+) =>)`,
  ),
  type: linesStarting(String.raw`${EXPORT}(?:abstract )?(?:class|interface|type|enum) (\w+)`),
  constant: linesStarting(String.raw`${EXPORT}const (\w+) = ['"\d]`),
};

export const SCRIPT: Dialect = {
  endings: words('js jsx mjs cjs ts tsx mts cts vue svelte astro'),
  inert: everyMatchOf(SLASHES, DOUBLE, SINGLE, /`(?:[^`\\]|\\[\s\S])*`/, SLASHED_PATTERN),
  definition: everyMatchOf(/\bfunction\*? ([\w$]+)/, /\b(?:const|let|var) ([\w$]+)(?= = (?:async )?\([^()]*\) =>)/),
  shadows: true,
  constructors: ['constructor'],
  leftovers: {
    debugger: /^\s*debugger;?\s*$/,
    print: /\bconsole\.(?:log|debug|dir|trace)\(/,
    focus: /^\s*(?:(?:it|test|describe|suite|context)(?:\.\w+)?\.only[(.]|f(?:it|describe)\()/,
    skip: /\b(?:it|test|describe)\.skip\(|^\s*x(?:it|describe|test)[( ]/,
  },
};

/** What may stand before a runner and still hand it all that follows. After anything else, it is a script's name. */
const LAUNCHER = String.raw`(?:\w+=\S*|npx|bunx|pnpm|yarn|exec|c8|nyc|cross-env|node|tsx|-\S+) `;
const starting = (runner: string): RegExp =>
  new RegExp(String.raw`^(?:${LAUNCHER})*(?:\S*/)?${runner}(?:\.js)?(?: |$)`);

/** node:test, which speaks TAP in older versions, is read with that format. */
const runners: Runner[] = [
  {
    command: starting('jest'),
    keepGoing: withoutFailFast,
    options: (report) => `--json --outputFile=${report}`,
    lines: {
      failed: /^\s*● (?!Console$|Test suite failed|Validation |Deprecation |Unrecognized )(.+)$/,
      unloaded: /^\s*FAIL +(?:\S+ +)?(\S+\.[cm]?[jt]sx?)(?: \[.*\]| \(.*\))?$/,
    },
  },
  {
    command: starting('vitest'),
    keepGoing: withoutFailFast,
    options: (report) => `--reporter=default --reporter=json --outputFile.json=${report}`,
    lines: { failed: /^\s*FAIL +(.+ > .+)$/ },
  },
  // Mocha takes one reporter, and this one also says why a test failed.
  { command: starting('_?mocha'), keepGoing: withoutFailFast, options: () => '--reporter tap', read: mochaFailures },
  // AVA and Bun
  {
    lines: {
      passed: /^\(pass\) (.+?)(?: \[[\d.]+m?s\])?$/,
      failed: /^\s*(?:✘ \[fail\]:|\(fail\)) (.+?)(?: \[[\d.]+m?s\])?$/,
    },
  },
  // Deno
  { lines: { passed: /^\s*(?!test )(.+) \.\.\. ok \(\w+s\)$/, failed: /^\s*(.+) \.\.\. FAILED \(\w+s\)$/ } },
  // node-tap, whose usual reporter lists files and not tests
  { totals: [/^# \{ total: (?<total>\d+), pass: \d+(?:, fail: (?<failed>\d+))?.*?(?:skip: (?<skipped>\d+).*)? \}$/] },
  // Jasmine and uvu
  {
    lines: { failed: /^ {3}FAIL {2}(.*".+")$/ },
    totals: [
      /^(?<total>\d+) specs?, (?<failed>\d+) failures?(?:, (?<skipped>\d+) pending)?/,
      /^ {2}Passed: +(?<total>\d+)$/,
    ],
  },
];

const pitfalls =
  'falsy values taken for missing, arrays and null taken for objects, mutated arguments, unawaited promises, ' +
  'syntax newer than the project supports';

export const javascript: Language = {
  name: 'JavaScript',
  endings: words('js jsx mjs cjs'),
  pitfalls,
  manifests: words('package.json pnpm-workspace.yaml deno.json deno.jsonc .npmrc .yarnrc.yml'),
  lockFiles: {
    'package-lock.json': 'npm install --package-lock-only',
    'npm-shrinkwrap.json': 'npm install --package-lock-only',
    'pnpm-lock.yaml': 'pnpm install --lockfile-only',
    'yarn.lock': 'yarn install',
    'bun.lock': 'bun install',
    'bun.lockb': 'bun install',
    'deno.lock': 'deno install',
  },
  versionFiles: words('.nvmrc .node-version .bun-version'),
  runtimes: [
    {
      title: 'Node',
      names: ['node', 'nodejs'],
      program: 'node',
      conda: 'nodejs',
      pins: {
        '.nvmrc': BARE_VERSION,
        '.node-version': BARE_VERSION,
        'package.json': /"engines"\s*:\s*\{[^}]*?"node"\s*:\s*"[\^~]?((?:>= ?)?\d+(?:\.\d+)*)/,
      },
      installs: words('$NVM_DIR/versions/node $VOLTA_HOME/tools/image/node ~/.local/share/fnm/node-versions'),
    },
    { title: 'Deno', names: ['deno'], program: 'deno', conda: 'deno' },
  ],
  guess,
  testFiles: [/[._-](?:test|spec|test-d|cy)\.[cm]?[jt]sx?(?:\.snap)?$/, /^tests?(?:-[\w-]+)?\.[cm]?[jt]sx?$/],
  testFolders: [/^cypress$/i, /^__(?:mocks|snapshots|fixtures)__$/],
  definitions,
  dialect: SCRIPT,
  tools: {
    interpreters: /^(?:node|tsx|ts-node|deno|bun)$/,
    allowed: words('node npm npx pnpm yarn bun bunx deno corepack tsc tsx jest vitest mocha ava tap c8 nyc turbo nx'),
    linters: words('eslint prettier biome oxlint standard xo'),
    denied: ['npm publish'],
    publishing: [
      [NODE_MANAGER, /^(?:pub\w*|unpublish|deprecate|dist-tags?|owner|access|token|login|adduser|npm)$/],
      [/^(?:lerna|changeset|vsce|ovsx|jsr|deno|wrangler|netlify|firebase|serverless)$/, /^(?:publish|deploy)$/],
    ],
    installing: [[NODE_MANAGER, /^(?:ci|i|install|add|update|dlx)$/]],
    alwaysInstalling: /^corepack$/,
    wrapping: [
      [/^(?:npm|bun)$/, /^(?:exec|x)$/],
      [/^(?:pnpm|yarn)$/, /^(?:exec|dlx|workspaces?)$/],
    ],
  },
  toolchain: {
    roots: { NVM_DIR: '.nvm', VOLTA_HOME: '.volta' },
    downloads: words('.npm .local/share/pnpm/store Library/pnpm/store .yarn/berry .bun/install/cache'),
    variables: (home) => ({
      npm_config_prefix: `${home}/.local`,
      npm_config_update_notifier: 'false',
      npm_config_audit: 'false',
      npm_config_fund: 'false',
      // pnpm would install before each script, and with no network it retries for many minutes.
      pnpm_config_verify_deps_before_run: 'false',
      // Hooks cannot be installed, since .git is read-only.
      HUSKY: '0',
      SKIP_INSTALL_SIMPLE_GIT_HOOKS: '1',
    }),
    programFolders: ['node_modules/.bin'],
    installed: words('node_modules .yarn .pnp.* .pnpm-store .husky'),
  },
  packageName: /^\s*(?:\{\s*)?"name"\s*:\s*"([^"]+)"/m,
  runners,
  obstacles: {
    missing: [
      /Missing script:|could not determine executable|npx canceled due to missing packages/,
      /^npm (?:error|ERR!) (?:code E(?:NOTFOUND|AI_AGAIN|NOTCACHED)|network)/,
      /Couldn't find (?:the node_modules state file|a script named)|Command ".+" not found/,
    ],
    import: [
      /\bERR_MODULE_NOT_FOUND\b|Cannot find (?:module|package)|does not provide an export named/,
      /Named export .* not found|Failed to (?:resolve import|load url)/,
    ],
    syntax: [/^\W*SyntaxError\b(?!.*JSON)|Transform failed with/],
    compile: [/\berror TS\d+/],
    collection: [/Test suite failed to run|Exception during run|Failed Suites \d/],
    'no-test': [/^Could not find '/],
    arguments: [/: bad option:/],
  },
  undefinedName: /is not (?:a function|a constructor|defined)|has no exported member|does not exist on type/,
  scriptOf,
};

export const typescript: Language = {
  name: 'TypeScript',
  endings: words('ts tsx mts cts'),
  pitfalls,
  definitions,
  guess,
};

const LINT_SCRIPTS = words('lint typecheck type-check format:check');
const MANAGER_OF_LOCK = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' };

function guess({ has, read }: Files): Guess | undefined {
  const manifest = read('package.json');
  if (manifest === undefined) return undefined;
  const scripts = /"scripts"\s*:\s*\{(?:"(?:[^"\\]|\\.)*"|[^"}])*/.exec(manifest)?.[0] ?? '';
  const hasScript = (name: string): boolean => scripts.includes(`"${name}":`);
  const locked = Object.entries(MANAGER_OF_LOCK).find(([file]) => has(file))?.[1];
  const tool = /"packageManager"\s*:\s*"(npm|pnpm|yarn|bun)@/.exec(manifest)?.[1] ?? locked ?? 'npm';
  const npmInstall = has('package-lock.json') ? 'npm ci' : 'npm install --no-package-lock';
  const frozen = has('.yarnrc.yml') ? ' --immutable' : ' --frozen-lockfile';
  const hasPackages = /ependencies"|"workspaces"/.test(manifest) || locked !== undefined;
  return {
    setup: [hasPackages && (tool === 'npm' ? npmInstall : `${tool} install${locked ? frozen : ''}`)],
    tasks: scripts,
    smoke: words('smoke test:smoke').map((name) => hasScript(name) && `${tool} run ${name}`),
    lint: LINT_SCRIPTS.map((name) => hasScript(name) && `${tool} run ${name}`),
    test: hasScript('test') && !scripts.includes('no test specified') && `${tool}${tool === 'bun' ? ' run' : ''} test`,
  };
}

const MAX_SCRIPT_DEPTH = 3;
const RUNS_SCRIPT = /^(npm|pnpm|yarn|bun) (?:run |run-script )?(\w\S*)(.*)$/;

function scriptOf(command: string, read: (path: string) => string, depth = 0): Script | undefined {
  const [, manager, name = '', rest = ''] = RUNS_SCRIPT.exec(command) ?? [];
  // With the manager's own options, the script may be another package's.
  if (!manager || /^ -(?!- )/.test(rest) || command.startsWith('bun test')) return undefined;
  const last = scriptNamed(name, read('package.json'))?.split('&&').at(-1)?.trim();
  if (last === undefined) return undefined;
  const separator = manager === 'npm' && !rest.includes(' -- ') ? ' --' : '';
  // Only npm is sure to hand a second `--` on.
  const inner = manager === 'npm' && depth < MAX_SCRIPT_DEPTH ? scriptOf(last, read, depth + 1) : undefined;
  return { last: inner?.last ?? last, beforeOptions: separator + (inner?.beforeOptions ?? '') };
}

function scriptNamed(name: string, manifest: string): string | undefined {
  // The manager will say what is wrong with a file that cannot be read.
  const line: unknown = unlessThrown(() => JSON.parse(manifest.trimStart()).scripts?.[name]);
  return typeof line === 'string' ? line : undefined;
}

/** After its count, Mocha numbers each failure and spreads the name over lines, up to a colon. */
function mochaFailures(lines: string[]): TestResult[] {
  const start = lines.findIndex((line) => /^\s*\d+ failing$/.test(line));
  const report = start < 0 ? '' : lines.slice(start).join('\n');
  return [...report.matchAll(/^ {2}\d+\) ((?:.+\n){0,12}?.+):$/gm)].map(([, name = '']) => ({
    name: name.replace(/\n\s*/g, ' › '),
    status: 'failed',
  }));
}
