// Which commands and tools write to a remote or to GitHub.

const GIT_OPTION_WITH_VALUE = /^(?:-[Cc]|--(?:git-dir|work-tree|namespace|config-env))$/;
const GIT_PUSH = /^(?:push|send-pack|http-push)$/;

/** Naming what only reads keeps a subcommand that gh gains later on the safe side. */
const GH_READING_GROUP = /^(?:search|status|browse|help|version|auth|config|completion|extension|alias)$/;
const GH_READING_ACTION = /^(?:list|ls|view|status|diff|checks|checkout|clone|download|watch|get|verify|set-default)$/;

const METHOD = /(?:^| )(?:-[a-zA-Z]*X ?|--(?:request|method)[ =])([a-zA-Z]+)/;
const GH_BODY = /^(?:-[fF]|--(?:field|raw-field|input))/;
const HTTP_BODY = /^(?:-[a-zA-Z]*[dFT]|--(?:data|json|form|upload-file|post-|body-)|(?:POST|PUT|PATCH|DELETE)$)/;

const READING_TOOL = /^(?:get|list|search|read|download)[_-]|[_-](?:read|get|list)$/;

export function isPublishing(program: string, args: string[]): boolean {
  if (program === 'git' || program === 'hub') return isPush(args);
  if (program === 'gh') return isGhWrite(args);
  if (/^(?:curl|wget|https?|xh)$/.test(program)) return args.some(isGitHubApi) && isApiWrite(args, HTTP_BODY);
  return program.startsWith('git-') && GIT_PUSH.test(program.slice('git-'.length));
}

/** An MCP tool's name is `mcp__SERVER__TOOL`. */
export function isPublishingTool(name: string): boolean {
  return /^mcp__.*github/i.test(name) && !READING_TOOL.test(name.split('__').at(-1) ?? '');
}

function isPush(args: string[]): boolean {
  const [subcommand = '', ...rest] = operands(args, GIT_OPTION_WITH_VALUE);
  const isAliased = args.some((word) => word.startsWith(`alias.${subcommand}=`) && word.includes('push'));
  return GIT_PUSH.test(subcommand) || isAliased || (/^(?:subtree|lfs)$/.test(subcommand) && rest.includes('push'));
}

function isGhWrite(args: string[]): boolean {
  const [group = 'help', action = 'list'] = operands(args, /^(?:-R|--repo)$/);
  if (group === 'api') return isApiWrite(args, GH_BODY);
  return !GH_READING_GROUP.test(group) && !GH_READING_ACTION.test(action) && !args.includes('--help');
}

/** Every GraphQL request is a POST, so one is a read only if its query can be seen. */
function isApiWrite(args: string[], body: RegExp): boolean {
  const line = args.join(' ');
  if (args.some((word) => /(?:^|\/)graphql$/.test(word))) return /\bmutation\b/.test(line) || !line.includes('{');
  const method = METHOD.exec(line)?.[1];
  return method ? !/^(?:GET|HEAD)$/i.test(method) : args.some((word) => body.test(word));
}

function isGitHubApi(word: string): boolean {
  return /(?:api|uploads)\.github\.com/i.test(word) || word.includes(process.env.GITHUB_API_URL || 'api.github.com');
}

function operands(args: string[], optionWithValue: RegExp): string[] {
  return args.filter((word, index) => !word.startsWith('-') && !optionWithValue.test(args[index - 1] ?? ''));
}
