import { whyNeverRuns } from '../../exec/gate/gate.ts';
import { possibleCommands, programName } from '../../exec/gate/words.ts';
import { layersOf, tasksOf } from './category.ts';

const words = (list: string): RegExp => new RegExp(`^(?:${list.trim().split(/\s+/).join('|')})$`);

const DELETES = 'It deletes files, which could discard work.';

/** The gate stops what no allowlist may permit. These are the further things that CI does and a laptop should not. */
const PROGRAMS: [program: RegExp, reason: string][] = [
  [words('rm rmdir shred truncate dd git-clean rimraf'), DELETES],
  [words('mv cp ln chmod chown sed tar unzip touch tee install patch'), 'It rearranges files for the CI machine.'],
  [
    words('apt apt-get add-apt-repository apt-key dpkg apk dnf yum zypper pacman brew port choco snap pkg'),
    'It installs system packages.',
  ],
  [words('systemctl service sysctl mount useradd kill pkill killall su'), 'It changes the machine.'],
  [words('docker docker-compose podman kind minikube'), 'It needs containers.'],
  [
    words('gh hub aws gcloud gsutil az kubectl terraform pulumi flyctl heroku ssh scp rsync ansible-playbook'),
    'It acts on a remote service, with credentials.',
  ],
  [words('gpg cosign codesign signtool security ssh-add'), 'It handles signing keys.'],
  [words('curl wget'), 'It transfers files over the network.'],
  [words(String.raw`source \. eval exec export alias function declare`), 'It needs a shell.'],
];

const SHIPPING = /(?:^|[^a-z])(?:publish|deploy|release|upload|push|sign|notarize|codecov|coveralls)(?![a-z])/i;
/** As a subcommand, these mean the same to any tool. */
const SHIPPING_VERB = words('publish deploy upload push');
const ONLY_CHECKS = /(?:^|[^a-z])(?:test|check|lint|verify|validate|build|clippy)s?(?![a-z])/i;
export const TASK_RUNNER = words('g?make just task rake npm pnpm yarn bun tox nox turbo nx');
const INTERPRETER = words(String.raw`(?:ba|z)?sh node python[\d.]* ruby perl tsx`);
/** `scripts/install` is not the system's `install`. */
const PROJECT_SCRIPT = /^(?!\/|.*\/\.bin\/).*\//;
const GLOBAL_SETTINGS = /^(?:(?:npm|yarn|pnpm|pip3?) config set|go env -w|rustup (?:default|override|update|self))\b/;

/** Why a command must not be offered as runnable, or nothing if it may be. */
export function hazardOf(argv: readonly string[]): string | undefined {
  const never = whyNeverRuns(argv);
  if (never) return never;
  const programs = layersOf(argv).flatMap(([first = '']) => (PROJECT_SCRIPT.test(first) ? [] : programName(first)));
  const known = PROGRAMS.find(([pattern]) => programs.some((program) => pattern.test(program)));
  if (known) return known[1];
  if (/^(?:ba|z)?sh$/.test(programs[0] ?? '') && argv.some((word) => /^-\w*c$/.test(word))) return 'It needs a shell.';
  if (programs[0] === 'find' && argv.some((word) => /^(?:-delete|rm)$/.test(word))) return DELETES;
  if (GLOBAL_SETTINGS.test(argv.join(' '))) return "It changes the user's own settings.";
  const shipping =
    possibleCommands(argv).flatMap(taskNames).find(soundsLikeShipping) ??
    tasksOf(argv)
      .slice(1, 3)
      .find((word) => SHIPPING_VERB.test(word));
  return shipping && `By its name, ${shipping} publishes or deploys.`;
}

export function soundsLikeShipping(name: string): boolean {
  return SHIPPING.test(name) && (!ONLY_CHECKS.test(name) || /publish|deploy|upload|push/i.test(name));
}

/** The project's own script or tasks that a command starts. Their names are all that tells what they do. */
function taskNames([first = '', ...args]: readonly string[]): string[] {
  const program = programName(first);
  const operands = args.filter((word) => !word.startsWith('-') && !word.includes('='));
  if (TASK_RUNNER.test(program))
    return operands.some((word) => /^(?:install|add|i)$/.test(word)) ? [] : operands.slice(0, 3);
  if (INTERPRETER.test(program)) return operands.slice(0, 1);
  return first.includes('/') && !first.startsWith('-') && !/^(?:\.\/)?(?:target|build)\//.test(first) ? [first] : [];
}
