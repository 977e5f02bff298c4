import { NODE_MANAGER, possibleCommands, programName, subcommands } from './words.ts';

const PUBLISHERS = /^(?:semantic-release|release-it|np|gh-pages|vercel|surge|codecov|coveralls|goreleaser)$/;

const PUBLISHING_SUBCOMMANDS: [program: RegExp, subcommand: RegExp][] = [
  [NODE_MANAGER, /^(?:pub\w*|unpublish|deprecate|dist-tags?|owner|access|token|login|adduser|npm)$/],
  [/^cargo$/, /^(?:publish|yank|owner|login|release)$/],
  [/^(?:twine|uv|poetry|pdm|hatch|flit|rye|maturin)$/, /^(?:publish|upload|register)$/],
  [/^(?:lerna|changeset|vsce|ovsx|jsr|deno|wrangler|netlify|firebase|serverless)$/, /^(?:publish|deploy)$/],
  [/^(?:mkdocs|mike)$/, /^(?:gh-)?deploy$/],
  [/^gem$/, /^(?:push|yank|owner|signin)$/],
  [/^(?:docker|podman|helm)$/, /^(?:push|login)$/],
];

/** Task runners take several tasks at once, and only a task's name says what it does. */
const PUBLISHING_TASKS: [program: RegExp, task: RegExp][] = [
  [/^mvnw?$/, /(?:^|:)(?:deploy(?:-file)?|site-deploy|publish)$|^release:/],
  [/^gradlew?$/, /(?:^|:)(?:publish(?!\w*MavenLocal$)\w*|upload\w*|deploy\w*|release|closeAndRelease\w*)$/],
  [/^(?:g?make|just|task)$/, /^(?:publish|deploy|upload)(?:$|[-_:])/],
  [/^rake$/, /^(?:publish|deploy|release)(?:$|:)/],
  [/^(?:python|pypy)[\d.]*$/, /^(?:upload|upload_docs|register)$/],
];
const PUBLISHING_SCRIPT = /^(?:publish|deploy|release)(?:$|:)|:(?:publish|deploy)$/;

/** The runtime owns git. A command may look at the repo and nothing more. */
const READING_GIT = new Set(
  `status diff log show blame grep ls-files ls-tree rev-parse rev-list describe cat-file shortlog merge-base
   check-ignore check-attr diff-index diff-files diff-tree show-ref for-each-ref version`.split(/\s+/),
);
const GIT_PROGRAM_OPTION = /^(?:--ext-diff|--open-files-in-pager|-O)/;

/** Why no allowlist can let this command run, or nothing if one can. */
export function whyNeverRuns(argv: readonly string[]): string | undefined {
  for (const [first = '', ...args] of possibleCommands(argv)) {
    const program = programName(first);
    if (/^(?:sudo|doas)$/.test(program)) return `${program} would run a command as another user.`;
    const reason = program === 'git' ? whyGitNeverRuns(args) : whyItPublishes(program, args);
    if (reason) return reason;
  }
  return undefined;
}

function whyGitNeverRuns(args: string[]): string | undefined {
  const at = args.findIndex((word, index) => !word.startsWith('-') && args[index - 1] !== '-C');
  const [subcommand, ...rest] = at < 0 ? [] : args.slice(at);
  const option =
    args.slice(0, at < 0 ? undefined : at).find((word) => /^(?:-c|--config-env|--exec-path)/.test(word)) ??
    rest.find((word) => GIT_PROGRAM_OPTION.test(word));
  if (option) return `git ${option} can make git run any program.`;
  if (subcommand === undefined || READING_GIT.has(subcommand)) return undefined;
  return `git ${subcommand} can publish, discard work or change the repo, and commands may only read it.`;
}

function whyItPublishes(program: string, args: string[]): string | undefined {
  if (PUBLISHERS.test(program)) return `${program} publishes or deploys.`;
  const matching = (rules: [RegExp, RegExp][], words: string[]): string | undefined =>
    words.find((word) => rules.some(([name, action]) => name.test(program) && action.test(word)));
  const action =
    matching(PUBLISHING_SUBCOMMANDS, subcommands(args)) ??
    matching(PUBLISHING_TASKS, program.startsWith('py') && args[0] !== 'setup.py' ? [] : args) ??
    matching([[NODE_MANAGER, PUBLISHING_SCRIPT]], scriptNames(args));
  return action && `${program} ${action} publishes or deploys.`;
}

function scriptNames(args: string[]): string[] {
  const run = args.findIndex((word) => /^(?:run|run-script|workspaces?)$/.test(word));
  if (run < 0) return subcommands(args);
  const end = args.indexOf('--', run);
  return args.slice(run + 1, end < 0 ? undefined : end);
}
