import { NODE_MANAGER } from '../../languages/javascript.ts';
import type { Usage } from '../../languages/language.ts';
import { findUsage, fromLanguages } from '../../languages/languages.ts';
import { possibleCommands, programName, subcommands } from './words.ts';

const PUBLISHERS = /^(?:semantic-release|release-it|np|gh-pages|vercel|surge|codecov|coveralls|goreleaser)$/;

const PUBLISHING_SUBCOMMANDS: Usage[] = [
  [/^(?:docker|podman|helm)$/, /^(?:push|login)$/],
  ...fromLanguages(({ tools }) => tools?.publishing),
];
const PUBLISHING_TASKS: Usage[] = [
  [/^(?:g?make|just|task)$/, /^(?:publish|deploy|upload)(?:$|[-_:])/],
  ...fromLanguages(({ tools }) => tools?.publishingTasks),
];
const PUBLISHING_SCRIPT = /^(?:publish|deploy|release)(?:$|:)|:(?:publish|deploy)$/;

/** The runtime owns git. A command may look at the repo and nothing more. */
const READING_GIT = new Set(
  `status diff log show blame grep ls-files ls-tree rev-parse rev-list describe cat-file shortlog merge-base
   check-ignore check-attr diff-index diff-files diff-tree show-ref for-each-ref name-rev range-diff cherry
   count-objects whatchanged version archive`.split(/\s+/),
);
/** Options alone that list, or any words once an option has put `branch` or `tag` into its listing mode. */
const LISTS_REFS = [
  /^(?:(?:-[arv]+|-n\d*|--(?:all|remotes|verbose|show-current|(?:sort|format)=\S+))(?: |$))*$/,
  /(?:^| )(?:-l|--list|--(?:no-)?(?:contains|merged)|--points-at)(?:[ =]|$)/,
];
/** These can also write. Each is given with the arguments with which it only reads. */
const READING_FORMS = new Map(
  Object.entries({
    branch: LISTS_REFS,
    tag: LISTS_REFS,
    remote: [/^(?:-v|--verbose|)$|^(?:get-url|show)\b/],
    stash: [/^(?:list|show)\b/],
    worktree: [/^list\b/],
    submodule: [/^(?:$|status\b)/],
    reflog: [/^(?!expire|delete|drop|write)/],
    config: [/^(?:get|list)\b|(?:^| )(?:-l|--list|--get\S*)(?: |$)|^\w\S*\.\S+$/],
    'symbolic-ref': [/^(?:(?:--short|-q|--quiet) )*\w\S*$/],
  }),
);
const GIT_PROGRAM_OPTION = /^(?:--ext-diff|--open-files-in-pager|-O|--exec\b)/;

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
  if (READING_FORMS.get(subcommand)?.some((form) => form.test(rest.join(' ')))) return undefined;
  const instead = 'Use mv, rm or `git show HEAD:FILE > FILE`, and leave commits to the run.';
  return `git ${subcommand} can publish, discard work or change the repo, and commands may only read it. ${instead}`;
}

function whyItPublishes(program: string, args: string[]): string | undefined {
  if (PUBLISHERS.test(program)) return `${program} publishes or deploys.`;
  const action =
    findUsage(PUBLISHING_SUBCOMMANDS, program, subcommands(args)) ??
    findUsage(PUBLISHING_TASKS, program, program.startsWith('py') && args[0] !== 'setup.py' ? [] : args) ??
    findUsage([[NODE_MANAGER, PUBLISHING_SCRIPT]], program, scriptNames(args));
  return action && `${program} ${action} publishes or deploys.`;
}

function scriptNames(args: string[]): string[] {
  const run = args.findIndex((word) => /^(?:run|run-script|workspaces?)$/.test(word));
  if (run < 0) return subcommands(args);
  const end = args.indexOf('--', run);
  return args.slice(run + 1, end < 0 ? undefined : end);
}
