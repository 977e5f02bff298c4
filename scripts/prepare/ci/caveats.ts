import { type Category, coreOf } from './category.ts';

const REWRITES =
  /\s(?:--write|--fix|--in-place)(?!\S)|^(?:gofmt|gofumpt|goimports|clang-format\S*|prettier) (?:.* )?-[wi]\b|^go fmt|spotless:?apply/i;
const REWRITES_BY_DEFAULT = /^(?:black|isort|ruff format|cargo fmt|rustfmt)\b(?!.*--(?:check|diff))/;
const CHANGES_DEPENDENCIES = /^(?:(?:pnpm|yarn|bun|uv|poetry) add|go get)\b|^(?:npm|pnpm) (?:i|install) (?:-\S+ )*\w/;
const DOWNLOADS =
  /^(?:pip3? install|(?:npm|pnpm|yarn) (?:ci|install)|go (?:install|get)|cargo install|(?:bundle|gem) install|curl|wget)\b/;
const CONTAINERS = /^(?:docker|docker-compose|podman)\b/;

/** Why a run leaves out a command that can run, given the `inner` commands that its tasks lead to. */
export function caveatOf(category: Category | undefined, argv: string[], inner: string[][]): string | undefined {
  const [own = '', ...lines] = [argv, ...inner].map((command) => coreOf(command).join(' '));
  if (category === 'install') return CHANGES_DEPENDENCIES.test(own) ? "It changes the project's packages." : undefined;
  const rewrites = (line: string): boolean => REWRITES.test(line) || REWRITES_BY_DEFAULT.test(line);
  if (category === 'lint' && [own, ...lines].some(rewrites)) return 'It rewrites files.';
  if (lines.some((line) => DOWNLOADS.test(line))) return 'It downloads as it runs, and checks have no network.';
  return lines.some((line) => CONTAINERS.test(line)) ? 'It starts containers.' : undefined;
}
