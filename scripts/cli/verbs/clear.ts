import type { Command } from 'commander';
import { clearHalts, requireHalts } from '../../follow/clear.ts';
import { parseRepo, type Repo } from '../../lib/repo.ts';
import { print } from '../io.ts';
import { addTokenFlag, requirePerson, type TokenOption } from '../person.ts';
import { runtime } from '../runs/runtime.ts';

export function define(command: Command): void {
  addTokenFlag(command)
    .description("Lift a repo's halt over a suspicious comment, and its cooldown; only you can")
    .argument('<repo>', 'owner/name or its URL', parseRepo)
    .action(async (repo: Repo, options: TokenOption) => {
      requireHalts(repo);
      await requirePerson(options, ['clear', repo], `Was the halt in ${repo} a false alarm or a passer-by's prank?`);
      const resumed = await clearHalts(repo, runtime);
      print(`The halt in ${repo} is lifted. The comment stays in quarantine, so no model will see it.`);
      for (const id of resumed) print(`Run ${id} follows its pull request again. See \`superhuman inbox\`.`);
    });
}
