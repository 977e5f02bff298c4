// What can be said of a language. Each has a file beside this one, and a line in the list in languages.ts.

export type SymbolKind = 'function' | 'type' | 'constant';

export interface Language {
  /** As GitHub writes it. */
  name: string;
  endings: string[];
  /** What a reviewer should look at hardest. */
  pitfalls?: string;
  /** Globs for the names of the files that say what a project depends on. */
  manifests?: string[];
  /** Captures a package's name in its manifest. */
  packageName?: RegExp;
  /** Each with the command that brings it in line with its manifest while upgrading as little as it can. */
  lockFiles?: Record<string, string | null>;
  /** The files, other than manifests, in which a project pins its runtime's version. */
  versionFiles?: string[];
  runtimes?: Runtime[];
  /** The usual way to set up and check a project, if the top of its checkout looks like this language's. */
  guess?(files: Files): Guess | undefined;
  /** The names of test files. */
  testFiles?: RegExp[];
  /** The names of folders for tests, beyond those that every language has. */
  testFolders?: RegExp[];
  /** Finds every test that is kept in the file that it tests. */
  inlineTests?: RegExp;
  /** Files that others include, so that a simple build may miss a change to them. */
  headers?: RegExp;
  /** Lines that define a symbol. The first group that matched is its name. */
  definitions?: Partial<Record<SymbolKind, RegExp>>;
  dialect?: Dialect;
  tools?: Tools;
  toolchain?: Toolchain;
  runners?: Runner[];
  /** Lines of a log that say why no test could start. */
  obstacles?: Partial<Record<Obstacle, RegExp[]>>;
  /** A line of a log that says that a name is not defined. */
  undefinedName?: RegExp;
  /** What a command such as `npm test` stands for. */
  scriptOf?(command: string, read: (path: string) => string): Script | undefined;
}

export interface Files {
  paths: readonly string[];
  has(path: string): boolean;
  read(path: string): string | undefined;
}

type Commands = (string | false | undefined)[];

export interface Guess {
  setup?: Commands;
  build?: Commands;
  /** Takes a few seconds, and shows that the project still loads. */
  smoke?: Commands;
  lint?: Commands;
  test?: string | false;
  /** What the names of its tasks stand for, as the manifest has it. */
  tasks?: string;
}

/** A compiler, interpreter, build tool or server that a recipe can ask for by version. */
export interface Runtime {
  /** As people write it. */
  title: string;
  /** What recipes and version managers call it. The first is our name for it. */
  names: [string, ...string[]];
  program: string;
  /** Its package on conda-forge. */
  conda: string;
  /** By default, `--version`. */
  versionArgument?: string;
  /** How many leading numbers of a version must be the same for a newer release to do. By default, one. */
  series?: number;
  /** Files that pin it, each with a pattern whose first group is the version. */
  pins?: Record<string, RegExp>;
  /** Folders that hold one install for each version. Each may begin with `~` or with a manager's `$ROOT`. */
  installs?: string[];
  /** What an install that is not on the PATH needs besides. */
  variables?: Record<string, string>;
  /** The variable that must name the install in use. */
  rootVariable?: string;
}

/** What a text search must know of a family of languages whose files can call one another. */
export interface Dialect {
  endings: string[];
  /** Comments and strings. */
  inert: RegExp;
  /** The start of a function's definition, up to its name, which is the first group that matched. */
  definition: RegExp;
  /** Whether a name that a file defines at its top level hides the same name from elsewhere. */
  shadows?: boolean;
  /** The methods that are called by the name of their class. */
  constructors?: string[];
  /** What is written while debugging and then forgotten, in a line without its comments and strings. */
  leftovers?: Partial<Record<LeftoverKind, RegExp>>;
}

export type LeftoverKind = 'debugger' | 'print' | 'focus' | 'skip';

/** A program, and the words that make it do a certain thing. */
export type Usage = [program: RegExp, word: RegExp];

export interface Tools {
  /** What a new allowlist holds, besides the linters. */
  allowed: string[];
  linters?: string[];
  /** What a new allowlist denies, so that the person sees how to deny more. */
  denied?: string[];
  /** Subcommands that never run. */
  publishing?: Usage[];
  /** Tasks that never run. A task runner takes several at once, and only a task's name says what it does. */
  publishingTasks?: Usage[];
  /** Subcommands that are of no use without the network. */
  installing?: Usage[];
  /** Programs that build their own environment, or resolve dependencies, on every run. */
  alwaysInstalling?: RegExp;
  /** Subcommands that run whatever command follows them. */
  wrapping?: Usage[];
  /** Programs that run the file which they are given. */
  interpreters?: RegExp;
  /** Interpreters that edit their operands when given `-i`. */
  editingInPlace?: string[];
}

export interface Toolchain {
  /** The variables that name a version manager's folder, each with its usual place in the person's home. */
  roots?: Record<string, string | undefined>;
  /** Folders in the person's home that programs on the PATH are links into. */
  linkTargets?: string[];
  /** The person's variables that commands keep. */
  inherited?: string[];
  /** What makes the tools run unattended and keep their caches in `home`, the folder that commands get. */
  variables?(home: string): Record<string, string>;
  /** The folders in that home that hold only what was downloaded, and never anything built from the checkout. */
  downloads?: string[];
  /** The folders in that home whose `bin` holds installed programs. */
  prefixes?: string[];
  /** The folders in a checkout that hold the project's own programs. */
  programFolders?: string[];
  /** Globs for the names of what an install leaves in a checkout, which depends on the manifests alone. */
  installed?: string[];
  /** Build folders whose tool knows all their inputs: a name or `*`, and perhaps `/` and a file that it must hold. */
  buildCaches?: string[];
}

export interface Script {
  /** Its last command, which gets any further options. */
  last: string;
  beforeOptions: string;
}

export type Obstacle = 'missing' | 'import' | 'syntax' | 'compile' | 'collection' | 'no-test' | 'arguments';

export interface TestResult {
  name: string;
  /** `unloaded`: the name is that of a file or a package which failed, perhaps before any test in it began. */
  status: 'passed' | 'failed' | 'skipped' | 'unloaded';
}

/** A test runner: how to have it report on every test, and how to read its log. */
export interface Runner {
  /** A command that starts it. */
  command?: RegExp;
  /** Makes that command go on after a failure. A stop at a test that is red on the base would hide every new one. */
  keepGoing?(command: string): string;
  /** What to add to that command. `report` is a free path, quoted, for a file or a folder of reports. */
  options?(report: string): string;
  /** Options given by variables, which reach it however it is started. */
  variables?(report: string): Record<string, string>;
  /** A glob for the reports that the command writes unasked. */
  reports?: string;
  /** Lines that capture a name. */
  lines?: Partial<Record<TestResult['status'], RegExp>>;
  /** For names that no single line holds. */
  read?(lines: string[]): TestResult[];
  /** Summary lines. Of the group `total`, those passed that are in none of `failed`, `errors` and `skipped`. */
  totals?: RegExp[];
}
