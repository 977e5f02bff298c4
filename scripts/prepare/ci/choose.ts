import type { CiCommand, CiCommands } from '../../../schemas/types/ci_commands.ts';
import { programName } from '../../exec/gate/words.ts';
import { distinctBy } from '../../lib/collections.ts';
import { tasksOf } from './category.ts';
import { TASK_RUNNER } from './hazards.ts';

const MAX_LINTS = 4;
const MANIFEST_COST = 40;
const RUNNING_ORDER = ['install', 'build', 'other', 'lint', 'unit', 'integration'];

const ECOSYSTEMS: [name: string, program: RegExp][] = [
  ['node', /^(?:npm|npx|pnpm|yarn|bun|node|corepack|tsc|eslint|prettier|jest|vitest|mocha)$/],
  [
    'python',
    /^(?:python[\d.]*|pip3?|uvx?|poetry|pdm|hatch|tox|nox|pytest|coverage|ruff|black|mypy|flake8|pre-commit)$/,
  ],
  ['go', /^(?:go|gofmt|golangci-lint|gotestsum|staticcheck)$/],
  ['rust', /^(?:cargo|rustup|rustfmt)$/],
  ['ruby', /^(?:bundle|rake|gem|ruby|rspec|rubocop)$/],
  ['cmake', /^(?:cmake|ctest)$/],
];

const INSTALLS_PROJECT = new RegExp(
  [
    String.raw`^(?:npm|pnpm|yarn|bun)(?: (?:ci|i|install|clean-install))?(?: (?!-g|--global)-\S+)*$`,
    String.raw`\bpip3? install .*(?:-r |--requirement|--group|-e |'?\.(?:\[|$| ))`,
    '^(?:uv sync|(?:poetry|pdm|bundle) install|go mod download|cargo fetch)',
  ].join('|'),
);
/** Set-up that fits out a fresh CI machine. A contributor's already has its toolchains. */
const FITS_OUT_MACHINE =
  /^(?:rustup|corepack|gem|pipx|uv (?:python|tool)|cargo b?install)\b|playwright install| (?:-g|--global|--system|--user)\b|^npm link|pip3? install (?:-U |--upgrade )?pip(?:==\S+)?$/;

/** Signs of a variant for a special purpose, in a command, its variables or its job's name. */
const SPECIAL = new RegExp(
  String.raw`(?<![a-z])(?:nightly|beta|miri|[atm]san|sanitiz\w+|valgrind|wasm\w*|cross|android|mingw|qemu|msrv|minimal\w*` +
    String.raw`|bench\w*|fuzz\w*|docs?|examples?|pypy[\d.]*|arm\w*|i[36]86|386|e2e|downstream|canary|smoke)(?![a-z])|--target[ =]\w+-| -Z`,
  'i',
);
/** Variables that choose a compiler, a target or an instrumented build. */
const STEERS_BUILD = /FLAGS$|^(?:CC|CXX|GOARCH|GOOS)$|TARGET$|TOOLCHAIN$/;
/** An install that tries the project against another project's main branch. */
const UNRELEASED = /git\+https|@(?:next|canary|nightly)\b/;
const NARROWED =
  / (?:--(?:ignored|lib|bin|test|package|shard|filter|projects?|no-default-features)|-p|-pl|-run|-k)(?:[ =]|$)|^go test(?!.* \.\/\.\.\.)/;
/** These pin an interpreter, a compiler or a build system to CI's. The manifest's way uses what the machine has. */
const TIED_TO_CI = /^(?:tox|nox|ctest|bazel)$/;
/** The words of a task that runs the whole suite, unlike `test-ui` or `distcheck`. */
const WHOLE_SUITE = /^(?:run|tests?|unit|specs?|check|ci|all|full|default|cov|cover|coverage|node|jest|vitest|only)$/;

type Command = Pick<CiCommand, 'cmd'>;

/**
 * The few commands that a careful contributor would run before opening a pull request, in order: set-up, the plainest
 * variant of each linter, and the plainest test command with the builds that it needs.
 */
export function chooseCommands({ local_runnable: all }: Pick<CiCommands, 'local_runnable'>): CiCommand[] {
  const usable = all.filter(({ allowlisted, caveat }) => allowlisted && !caveat);
  const ranked = usable
    .filter(({ stage }) => stage !== 'setup')
    .map((command) => ({ command, cost: cost(command) }))
    .sort((a, b) => a.cost - b.cost)
    .map(({ command }) => command);
  const ofCategory = (wanted: string): CiCommand[] => ranked.filter(({ category = 'unit' }) => category === wanted);
  const test = ofCategory('unit')[0] ?? ofCategory('integration')[0] ?? ofCategory('build').find(isPlain);
  const lints = distinctBy(
    ofCategory('lint').filter((lint) => isPlain(lint, test?.cwd)),
    toolOf,
  ).slice(0, MAX_LINTS);
  const checks = test ? [...lints, test] : lints;
  const needed = usable.filter((step) => checks.some((check) => needs(check, step)));
  const fromManifests = usable.filter(
    (step) => !isFromWorkflow(step) && installsProject(step) && checks.some((check) => mayUse(check, step)),
  );
  const installs = distinctBy([...needed.filter(({ stage }) => stage === 'setup'), ...fromManifests], purposeOf);
  const builds = distinctBy(
    needed.filter(({ stage }) => stage !== 'setup'),
    toolOf,
  );
  return [...new Set([...installs, ...builds, ...checks])];
}

/** Smoke layers, whose category is `other`, come as soon as the project is built, so that they can fail fast. */
export function inRunningOrder(commands: CiCommand[]): CiCommand[] {
  const rank = ({ stage, category = 'unit' }: CiCommand): number =>
    stage === 'setup' ? -1 : RUNNING_ORDER.indexOf(category);
  return commands.toSorted((a, b) => rank(a) - rank(b));
}

export function isPlainTest(command: CiCommand): boolean {
  return (
    command.category === 'unit' &&
    isPlain(command, command.cwd) &&
    !NARROWED.test(command.cmd) &&
    !isRoundabout(command)
  );
}

export function installsProject({ cmd }: Command): boolean {
  return INSTALLS_PROJECT.test(cmd);
}

export function ecosystemOf({ cmd }: Command): string {
  const program = programName(cmd.split(' ')[0] ?? '');
  return ECOSYSTEMS.find(([, programs]) => programs.test(program))?.[0] ?? program;
}

function isPlain(command: CiCommand, cwd?: unknown): boolean {
  return !isSpecial(command) && (!command.cwd || command.cwd === cwd);
}

function isRoundabout(command: CiCommand): boolean {
  if (command.category !== 'unit' || !isFromWorkflow(command)) return false;
  const [program = '', ...tasks] = tasksOf(command.cmd.split(' '));
  if (TIED_TO_CI.test(program)) return true;
  const names = tasks.slice(0, 2).flatMap((task) => task.split(/[-_:.]/));
  return TASK_RUNNER.test(program) && !names.every((name) => WHOLE_SUITE.test(name));
}

function isSpecial({ name, cmd, env }: CiCommand): boolean {
  const settings = Object.entries(env ?? {}).flatMap(([variable, value]) => (STEERS_BUILD.test(variable) ? value : []));
  return SPECIAL.test([name.split(' / ')[0], cmd.replace(/ --(?:examples|benches)\b/g, ''), ...settings].join(' '));
}

/** Lower is plainer. What CI itself runs beats a manifest's default, unless CI runs only special variants. */
function cost(command: CiCommand): number {
  const { cmd, cwd, env } = command;
  // Manifests are listed best first.
  if (!isFromWorkflow(command)) return MANIFEST_COST;
  const penalties: [applies: unknown, cost: number][] = [
    [isSpecial(command), 100],
    [NARROWED.test(cmd), 60],
    [isRoundabout(command), MANIFEST_COST + 5],
    [cwd, 25],
    [/\bcov|--release|-race|-tags/.test(cmd), 4],
    [/ (?:--workspace|--all|\.\/\.\.\.)(?: |$)/.test(cmd), -5],
  ];
  const length = Math.min(10, cmd.split(' ').length + Object.keys(env ?? {}).length / 2);
  return penalties.reduce((sum, [applies, penalty]) => sum + (applies ? penalty : 0), length);
}

function needs(check: CiCommand, step: CiCommand): boolean {
  if (!check.after?.includes(step.name) || FITS_OUT_MACHINE.test(step.cmd) || UNRELEASED.test(step.cmd)) return false;
  // Cargo and Go build whatever they test.
  return step.stage === 'setup' || (!/^(?:rust|go)$/.test(ecosystemOf(check)) && !isSpecial({ ...step, name: '' }));
}

function mayUse(check: CiCommand, install: CiCommand): boolean {
  return [ecosystemOf(install), 'make'].includes(ecosystemOf(check));
}

function isFromWorkflow({ source }: CiCommand): boolean {
  return source?.startsWith('.github/') ?? false;
}

/** Variants of one check share this: the program, and the subcommand or task that it is given. */
function toolOf({ cmd }: Command): string {
  const [program, ...tasks] = tasksOf(cmd.split(' '));
  const task = tasks.find((word) => /^[a-z][\w:,-]*$/i.test(word) && word !== 'run') ?? '';
  return `${program} ${task.replace(/-(?:full|all|default|debug|release)$/, '')}`;
}

/** Two jobs' ways to install a Node project undo each other, whereas Python's add up. */
function purposeOf(step: CiCommand): string {
  const isExclusive = installsProject(step) && ecosystemOf(step) === 'node';
  return `${step.cwd} ${isExclusive ? 'node' : step.cmd}`;
}
