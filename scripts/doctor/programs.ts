// The programs that a run depends on.
import { execa } from 'execa';
import { sandboxStatus } from '../exec/sandbox/status.ts';
import { git } from '../git/git.ts';
import { configuredIdentity } from '../git/identity.ts';
import { TESTED_CLAUDE } from '../lib/client.ts';
import { Failure } from '../lib/errors.ts';
import { readPluginFile } from '../lib/plugin.ts';
import { isOlder } from '../lib/text.ts';
import { SECOND } from '../lib/time.ts';
import { type Diagnosis, ok, warning } from './finding.ts';

const OLDEST_GIT = '2.31';
const CLAUDE_TIME_LIMIT = 20 * SECOND;
/** A clone takes nothing from the repo that the person happens to stand in. */
const OUTSIDE_ANY_REPO = '/';

export function checkNode(version = process.versions.node): Diagnosis {
  const oldest = versionIn(JSON.parse(readPluginFile('package.json')).engines.node);
  if (!isOlder(version, oldest)) return ok(version);
  throw new Failure('refused', `Node ${version} is too old.`, `Install Node ${oldest} or newer.`);
}

export async function checkGit(): Promise<Diagnosis> {
  const version = versionIn(await git(OUTSIDE_ANY_REPO, ['--version']));
  if (!isOlder(version, OLDEST_GIT)) return ok(version);
  throw new Failure('refused', `git ${version} is too old.`, `Install git ${OLDEST_GIT} or newer.`);
}

export async function checkIdentity(): Promise<Diagnosis> {
  const { name, email } = await configuredIdentity(OUTSIDE_ANY_REPO);
  if (name && email) return ok(`Commits will show ${name} <${email}>.`);
  const settings = [!name && 'user.name "Your Name"', !email && 'user.email ADDRESS'].filter(Boolean);
  return warning(
    `Commits will show ${name || 'your GitHub name'} and ${email || 'your GitHub noreply address'}.`,
    `To choose, run ${settings.map((setting) => `\`git config --global ${setting}\``).join(' and ')}.`,
  );
}

/** Its absence is only a warning, since the desktop app and the editor extensions bring their own. */
export async function checkClaudeCode(): Promise<Diagnosis> {
  const { code, stdout = '' } = await execa('claude', ['--version'], {
    stdin: 'ignore',
    timeout: CLAUDE_TIME_LIMIT,
    reject: false,
  });
  if (code === 'ENOENT') {
    return warning('There is no `claude` on your PATH, which `watch` needs.', "Install Claude Code's command line.");
  }
  const version = versionIn(stdout);
  if (!version) return warning('`claude --version` gave no version.', 'Run `claude doctor` to see why.');
  if (!isOlder(version, TESTED_CLAUDE)) return ok(version);
  const cause = `${version} is older than ${TESTED_CLAUDE}, which the guard is tested on`;
  return warning(`${cause}, so you approve in a terminal.`, 'Run `claude update`.');
}

export async function checkSandbox(): Promise<Diagnosis> {
  const status = await sandboxStatus();
  if (status.available) return ok('A command ran in it.');
  throw new Failure(
    'refused',
    `${status.reason} Until it starts, only repos that you trust can be tested.`,
    status.fix,
  );
}

function versionIn(text: string): string {
  return /\d+(?:\.\d+){1,2}/.exec(text)?.[0] ?? '';
}
