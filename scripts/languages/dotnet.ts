import type { Language } from './language.ts';
import { DOUBLE, everyMatchOf, INDENT, linesStarting, SINGLE, SLASHES, TRIPLE, TYPED, words } from './syntax.ts';

const ACCESS = 'public|protected|private|internal';
const MODIFIERS = `(?:(?:${ACCESS}|static|abstract|sealed|partial|virtual|override|async|readonly) )`;

export const csharp: Language = {
  name: 'C#',
  endings: ['cs'],
  pitfalls: 'null, undisposed resources, unawaited tasks, culture in parsing and formatting, every target framework',
  manifests: words('*.csproj *.fsproj *.sln *.slnx Directory.*.props'),
  lockFiles: { 'packages.lock.json': 'dotnet restore' },
  versionFiles: ['global.json'],
  runtimes: [
    {
      title: '.NET',
      names: ['dotnet', 'dotnet-sdk', 'dotnet-core'],
      program: 'dotnet',
      conda: 'dotnet',
      pins: { 'global.json': /"sdk"\s*:\s*\{[^}]*?"version"\s*:\s*"(\d[\d.]*)/ },
      rootVariable: 'DOTNET_ROOT',
    },
  ],
  guess: ({ paths }) =>
    paths.some((path) => /^[^/]+\.(?:slnx?|[cf]sproj)$/.test(path))
      ? { setup: ['dotnet restore'], test: 'dotnet test --no-restore' }
      : undefined,
  testFiles: [/[a-z0-9]Tests?\.[cf]s$/],
  testFolders: [/\.\w*(?:Tests?|Specs)$/],
  definitions: {
    function: linesStarting(String.raw`${INDENT}${MODIFIERS}+[\w.<>?,[\]]+ (\w+)[(<]`),
    type: linesStarting(String.raw`${INDENT}${MODIFIERS}*(?:class|interface|enum|struct|record(?: struct)?) (\w+)`),
    constant: linesStarting(String.raw`${INDENT}${MODIFIERS}*const \w+ (\w+) =`),
  },
  dialect: {
    endings: ['cs'],
    inert: everyMatchOf(SLASHES, TRIPLE, DOUBLE, SINGLE),
    definition: everyMatchOf(TYPED),
    leftovers: {
      debugger: /\bDebugger\.(?:Break|Launch)\(/,
      print: /^\s*(?:Console|Debug)\.Write(?:Line)?\(/,
      skip: /\[Ignore\b|\[(?:Fact|Theory)\(Skip\b/,
    },
  },
  tools: {
    allowed: ['dotnet'],
    publishingTasks: [[/^(?:dotnet|nuget)$/, /^(?:push|delete)$/]],
    // Each of these restores packages first.
    installing: [[/^dotnet$/, /^(?:restore|build|test|run|format|add|tool)$/]],
  },
  toolchain: {
    // Not `~/.dotnet` unasked, since it also holds the person's certificates.
    roots: { DOTNET_ROOT: undefined },
    variables: () => ({ DOTNET_CLI_TELEMETRY_OPTOUT: '1', DOTNET_NOLOGO: '1', MSBUILDDISABLENODEREUSE: '1' }),
    downloads: ['.local/share/NuGet'],
    buildCaches: ['obj'],
  },
  runners: [
    {
      command: /^dotnet test(?!.* -- )/,
      options: (report) => `--logger trx --results-directory ${report}`,
      lines: { passed: /^ {2}Passed (.+) \[.*s\]$/, failed: /^ {2}Failed (.+) \[.*s\]$/ },
      totals: [/! +- Failed: +(?<failed>\d+), Passed: +\d+, Skipped: +(?<skipped>\d+), Total: +(?<total>\d+)/],
    },
  ],
  obstacles: {
    missing: [/\berror (?:NU1\d+|NETSDK\d+)|You must install or update \.NET/],
    compile: [/\berror [CF]S\d+/],
  },
};

export const fsharp: Language = { name: 'F#', endings: ['fs'] };
