// Has a test command report on every test, and fetches what it wrote.
import { lstatSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { aliasOf } from '../../exec/sandbox/alias.ts';
import { runCacheOf } from '../../exec/sandbox/environment.ts';
import type { Workspace } from '../../exec/workspace.ts';
import { splitNul, tryGit } from '../../git/git.ts';
import type { TestResult } from '../../languages/language.ts';
import { fromLanguages } from '../../languages/languages.ts';
import { tolerating } from '../../lib/errors.ts';
import { shellWord } from '../../lib/terminal.ts';
import { isWithin, namesIn } from '../../state/disk.ts';
import type { Check } from '../check.ts';
import { readReport } from './reports.ts';
import { RUNNERS } from './results.ts';

/** The most that is read of a log, or of one report. */
export const MAX_BYTES = 64 * 1024 * 1024;

/** Options can be added only to the end of a single command. */
const SEVERAL_COMMANDS = /[|&;<>#\n]/;

export interface Request {
  /** The command as it is shown, and the same with our options. */
  shown: string;
  line: string;
  env: Record<string, string>;
  /** Call it when the command has ended. */
  reported(): Promise<TestResult[]>;
}

export async function requestReports(workspace: Workspace, check: Check): Promise<Request> {
  const { checkout } = workspace;
  const cwd = resolve(checkout, check.cwd ?? '.');
  const report = join(runCacheOf(workspace), 'test-report');
  const script = fromLanguages(({ scriptOf }) =>
    scriptOf?.(check.cmd, (path) => readWithin(checkout, join(cwd, path))),
  )[0];
  const last = script?.last ?? check.cmd;
  const isPlain = !SEVERAL_COMMANDS.test(withoutQuoted(`${check.cmd} ${last}`));
  const runner = isPlain ? RUNNERS.find(({ command }) => command?.test(last)) : undefined;
  const shown = script ? check.cmd : (runner?.keepGoing?.(check.cmd) ?? check.cmd);
  const isAsked = !check.report && !check.results;
  const options = isAsked && runner?.options?.(shellWord(report));

  const env = { ...check.env };
  for (const { variables } of isAsked ? RUNNERS : []) {
    for (const [name, value] of Object.entries(variables?.(shellWord(report)) ?? {})) {
      env[name] = `${env[name] ?? ''} ${value}`.trim();
    }
  }
  const glob = check.report ?? RUNNERS.find(({ reports, command }) => reports && command?.test(check.cmd))?.reports;
  const written = async (): Promise<string[]> => (glob ? untrackedFiles(checkout, cwd, glob) : []);
  for (const stale of [report, ...(await written())]) rmSync(stale, { recursive: true, force: true });

  const reported = async (): Promise<TestResult[]> => {
    const ours = [report, ...namesIn(report).map((name) => join(report, name))];
    const texts = [
      ...ours.map((path) => readWithin(dirname(report), path)),
      ...(await written()).map((path) => readWithin(checkout, path)),
    ];
    return texts.flatMap((text) => readReport(aliasOf(workspace).outward(text).replaceAll(`${checkout}/`, '')));
  };
  return { shown, line: options ? `${shown}${script?.beforeOptions ?? ''} ${options}` : shown, env, reported };
}

function withoutQuoted(line: string): string {
  return line.replace(/'[^']*'|"[^"]*"/g, '');
}

/** Git follows no link, and refuses a glob that leaves the checkout. */
async function untrackedFiles(checkout: string, cwd: string, glob: string): Promise<string[]> {
  const { stdout } = await tryGit(checkout, ['ls-files', '-z', '--others', '--', `:(glob)${join(cwd, glob)}`]);
  return splitNul(stdout).map((path) => join(checkout, path));
}

/** The repo's code could leave a link to one of the person's files in its place. */
function readWithin(folder: string, path: string): string {
  const stats = tolerating(['ENOENT', 'ENOTDIR'], () => lstatSync(path));
  const isReadable = stats?.isFile() && stats.size <= MAX_BYTES && isWithin(realpathSync(path), realpathSync(folder));
  return isReadable ? readFileSync(path, 'utf8') : '';
}
