import type { Command } from 'commander';
import { EXIT_CODES } from '../../lib/errors.ts';
import { parseRepo, type Repo } from '../../lib/repo.ts';
import { checkEligibility } from '../../state/eligibility.ts';
import { type JsonOption, report } from '../io.ts';

export function define(command: Command): void {
  command
    .description('Say whether a repo is blocked, cooling down or held by a run; exits 3 if so')
    .argument('<repo>', 'owner/name or its URL', parseRepo)
    .option('--run <id>', "do not count this run's own lease")
    .option('--json', 'print JSON')
    .action((repo: Repo, options: JsonOption & { run?: string }) => {
      const eligibility = checkEligibility(repo, new Date(), options.run);
      const { eligible, reason } = eligibility;
      report(options, { eligible, reason }, () => (eligibility.eligible ? reason : `${reason} ${eligibility.fix}`));
      if (!eligible) process.exitCode = EXIT_CODES.refused;
    });
}
