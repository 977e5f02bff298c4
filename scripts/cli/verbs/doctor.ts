import type { Command } from 'commander';
import { examineMachine } from '../../doctor/doctor.ts';
import { exitCodeOf, type Finding } from '../../doctor/finding.ts';
import { examineReads } from '../../doctor/live/live.ts';
import { parseRepo } from '../../lib/repo.ts';
import { plural, table } from '../../lib/text.ts';
import { type JsonOption, progress, report } from '../io.ts';

/** It has issues, reviews, Actions and merges from outsiders, so every read has something to be tried on. */
const BUSY_REPO = 'cli/cli';

export function define(command: Command): void {
  command
    .description('Check that this machine is ready, and say how to fix what is not. It changes nothing')
    .option('--live [repo]', `instead, try each of our reads of GitHub on a repo (default: ${BUSY_REPO})`)
    .option('--json', 'print JSON')
    .action(async ({ live, ...options }: JsonOption & { live?: string | true }) => {
      const now = new Date();
      const repo = live === undefined ? undefined : parseRepo(live === true ? BUSY_REPO : live);
      const findings = await (repo ? examineReads(repo, now, progress) : examineMachine(now));
      const exitCode = exitCodeOf(findings);
      report(options, { ok: exitCode === 0, findings }, () => render(findings));
      process.exitCode = exitCode;
    });
}

function render(findings: Finding[]): string {
  const rows = findings.flatMap(({ status, check, detail, fix }) => [
    [status === 'failed' ? 'FAILED' : status, check, detail],
    ...(fix ? [['', '', fix]] : []),
  ]);
  const failed = findings.filter(({ status }) => status === 'failed').length;
  return `${table(rows)}\n\n${failed > 0 ? `${plural(failed, 'check')} failed.` : 'No check failed.'}`;
}
