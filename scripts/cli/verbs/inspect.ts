import type { Command } from 'commander';
import { inspectCheckout } from '../../prepare/inspect.ts';
import { describeInspection } from '../../prepare/report.ts';
import { readConfig } from '../../state/config.ts';
import { type JsonOption, print, printJson } from '../io.ts';

export function define(command: Command): void {
  command
    .description("Read a local checkout's AI policy, checks, generated files and structure. Runs and writes nothing")
    .argument('<dir>', 'a git checkout')
    .option('--all', 'list every command and generated file')
    .option('--json', 'print JSON')
    .action(inspect);
}

async function inspect(dir: string, options: JsonOption & { all?: boolean }): Promise<void> {
  const inspection = await inspectCheckout(dir, { timeLimits: readConfig().timeLimits, now: new Date() });
  if (!options.json) return print(describeInspection(inspection, options.all ?? false));
  const { policy, ci_commands, generated_files, repo_scan } = inspection;
  const passages = policy.passages.map(({ path, line, end_line }) => ({ path, line, end_line }));
  printJson({
    policy: { ai: policy.ai, passages, dco: policy.dco, cla: policy.cla },
    ci_commands,
    generated_files,
    repo_scan,
  });
}
