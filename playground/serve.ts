import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { print } from '../scripts/cli/io.ts';
import { Failure, messageOf } from '../scripts/lib/errors.ts';
import { pluginPath } from '../scripts/lib/plugin.ts';
import { commandLine, shellWord } from '../scripts/lib/terminal.ts';
import { asClause } from '../scripts/lib/text.ts';
import { DAY } from '../scripts/lib/time.ts';
import { takeOrders } from './control.ts';
import { type StandIn, startStandIn } from './github/stand-in.ts';
import type { Issue } from './github/world/model.ts';
import { describeLocalRepo, readIssueFile } from './own-repo.ts';
import { seedSample } from './seed.ts';

export interface ServeOptions {
  repo?: string;
  ref?: string;
  issue?: string;
  number?: number;
  keep?: string;
}

/** Serves until the process is told to stop. */
export async function serve(options: ServeOptions): Promise<void> {
  const seed = await seederFor(options);
  const dir = options.keep ? emptyFolder(options.keep) : mkdtempSync(join(tmpdir(), 'playground-'));
  const stopped = new Promise((stop) => ['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => process.on(signal, stop)));
  const hub = await startStandIn(join(dir, 'github'));
  try {
    announce(hub, seed(hub), dir);
    await stopped;
  } finally {
    await hub.stop();
    if (!options.keep) rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Reads and checks the input before anything is started. */
async function seederFor({ repo, ref, issue, number }: ServeOptions): Promise<(hub: StandIn) => Issue> {
  if ([repo, ref, issue, number].every((option) => option === undefined)) return (hub) => seedSample(hub).issue;
  if (!repo || !issue) {
    throw new Failure(
      'bad-input',
      'A repo of your own needs both --repo and --issue.',
      'Give no option for the sample.',
    );
  }
  const text = readIssueFile(fromCaller(issue));
  const { name, ...source } = await describeLocalRepo(fromCaller(repo), ref ?? 'HEAD');
  return (hub) => {
    try {
      // A run passes over an issue that is less than a day old.
      hub.clock.advance(-3 * DAY);
      const opened = hub.openIssue(hub.createRepo(name, source), { ...text, number });
      hub.clock.advance(3 * DAY);
      return opened;
    } catch (error) {
      throw new Failure(
        'bad-input',
        `${repo} cannot be served with that issue: ${asClause(messageOf(error))}.`,
        'Use a clone made without --filter, and an issue that GitHub would take.',
      );
    }
  };
}

function announce(hub: StandIn, { repository, number, url }: Issue, dir: string): void {
  const env = { ...hub.env, SUPERHUMAN_HOME: join(dir, 'home'), ...takeOrders(hub, repository) };
  const exports = Object.entries(env).map(([name, value]) => `export ${name}=${shellWord(value)}\n`);
  const envFile = join(dir, 'env.sh');
  writeFileSync(envFile, exports.join(''), { mode: 0o600 });
  print(`# Serving ${url}
# In another shell, paste these lines or run: ${commandLine(['.', envFile])}
${exports.join('')}# Then start ${commandLine(['claude', '--plugin-dir', resolve(pluginPath())])} and type:
#   /contribute ${repository.nameWithOwner}#${number}
# Play the maintainer with the commands of: npm run playground -- --help
# Stop with Ctrl-C.`);
}

function emptyFolder(path: string): string {
  const dir = fromCaller(path);
  if (existsSync(dir) && readdirSync(dir).length > 0) {
    throw new Failure('bad-input', `${dir} is not empty.`, 'Give --keep a new folder.');
  }
  mkdirSync(dir, { recursive: true });
  return dir;
}

/** npm runs a script in the package's folder, and says where it was called from. */
function fromCaller(path: string): string {
  return resolve(process.env.INIT_CWD ?? '', path);
}
