type Inputs = Readonly<Record<string, string>>;

/** Actions that fit out the runner or carry its files about. Nobody would look for them among a project's checks. */
const PLUMBING = /^actions\/(?:checkout|cache|(?:up|down)load-artifact)|setup|toolchain|cache|install|harden-runner/i;

/** Well-known actions that are a thin coat over a command. */
const SCRIPTS: Record<string, (inputs: Inputs) => string | undefined> = {
  'golangci/golangci-lint-action': ({ args = '' }) => `golangci-lint run ${args}`,
  'pre-commit/action': ({ extra_args = '--all-files' }) =>
    `python -m pip install pre-commit\npre-commit run ${extra_args}`,
  'astral-sh/ruff-action': ({ args = 'check', src = '.' }) => `ruff ${args} ${src}`,
  'psf/black': ({ options = '--check --diff', src = '.' }) => `black ${options} ${src}`,
  'actions-rs/cargo': ({ command, args = '' }) => command && `cargo ${command} ${args}`,
  'actions-rs/clippy-check': ({ args = '' }) => `cargo clippy ${args}`,
  'gradle/gradle-build-action': ({ arguments: args }) => args && `./gradlew ${args.replaceAll('\n', ' ')}`,
  'ruby/setup-ruby': (inputs) => (inputs['bundler-cache'] === 'true' ? 'bundle install' : undefined),
  'nick-fields/retry': ({ command }) => command,
  'nick-invision/retry': ({ command }) => command,
  'coactions/setup-xvfb': ({ run }) => run,
};

/** The script that an action amounts to, if we know of one. */
export function scriptOfAction(uses: string, inputs: Inputs): string | undefined {
  const name = actionName(uses).toLowerCase();
  return Object.hasOwn(SCRIPTS, name) ? SCRIPTS[name]?.(inputs) : undefined;
}

export function isPlumbing(uses: string): boolean {
  return PLUMBING.test(actionName(uses));
}

export function actionName(uses: string): string {
  return uses.split('@')[0] ?? '';
}
