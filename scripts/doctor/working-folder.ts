// Claude Code obeys the CLAUDE.md, rules and skills that it finds in and beneath the folder it was started in.
import { execFileSync } from 'node:child_process';
import { existsSync, readlinkSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { Failure } from '../lib/errors.ts';
import { SECOND } from '../lib/time.ts';
import { ancestorsOf, isWithin } from '../state/disk.ts';
import { clonesDir } from '../state/paths.ts';
import { type Diagnosis, ok, skipped, warning } from './finding.ts';

const SUGGESTED = 'contributions';

/** In the person's own terminal no model reads the clones, so any folder will do. */
export function requireSafeFolder(): void {
  const folder = claudeCodeFolder();
  if (folder === undefined || !meetsClones(folder)) return;
  throw new Failure(
    'refused',
    `Claude Code was started in ${folder}, where it would obey the CLAUDE.md, rules and skills of the ` +
      `strangers' repos in ${clonesDir()}.`,
    `The person must quit it and start it elsewhere, as with ${startElsewhere()}.`,
  );
}

export function checkWorkingFolder(): Diagnosis {
  requireSafeFolder();
  const folder = claudeCodeFolder();
  if (folder) return ok(`Claude Code was started in ${folder}, apart from the clones.`);
  if (!meetsClones(process.cwd())) return skipped('This is not Claude Code. It can be started in this folder.');
  return warning(
    `A Claude Code started in this folder would load instructions from ${clonesDir()}, so runs would be refused.`,
    `Start it elsewhere, as with ${startElsewhere()}.`,
  );
}

/** Claude Code names its folder only to hooks, and the shell may have left it, so the system is asked. */
function claudeCodeFolder(): string | undefined {
  const { CLAUDECODE, CLAUDE_PID = '' } = process.env;
  if (!CLAUDECODE || !/^\d+$/.test(CLAUDE_PID)) return undefined;
  try {
    if (process.platform === 'linux') return readlinkSync(`/proc/${CLAUDE_PID}/cwd`);
    const query = ['-a', '-p', CLAUDE_PID, '-d', 'cwd', '-Fn'];
    const fields = execFileSync('lsof', query, { encoding: 'utf8', stdio: 'pipe', timeout: 10 * SECOND });
    return /^n(\/.*)$/m.exec(fields)?.[1] ?? process.cwd();
  } catch {
    // Its own sandbox hides the process. The shell starts where it did.
    return process.cwd();
  }
}

/** By their real place or by the path that briefs give, which may lead through a link. */
function meetsClones(folder: string): boolean {
  const real = realPath(folder);
  const holdsClones = ancestorsOf(clonesDir()).some((ancestor) => isWithin(realPath(ancestor), real));
  return holdsClones || isWithin(real, realPath(clonesDir()));
}

function startElsewhere(): string {
  const isFit = !meetsClones(join(homedir(), SUGGESTED));
  return `\`${isFit ? `mkdir -p ~/${SUGGESTED} && cd ~/${SUGGESTED}` : 'cd "$(mktemp -d)"'} && claude\``;
}

function realPath(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : join(realPath(dirname(path)), basename(path));
}
