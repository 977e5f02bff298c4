import { resolve } from 'node:path';
import type { Command } from 'commander';
import { describeChange } from '../../git/change.ts';
import { isEnforced } from '../../lessons/enforced.ts';
import { findCard, listCards, renderCard, renderCards, retireCard } from '../../lessons/ledger.ts';
import { bindCheck, checkFaults } from '../../lessons/lesson_checks.ts';
import { type Selection, selectCards } from '../../lessons/select.ts';
import type { CardStore } from '../../lessons/store.ts';
import { upkeep } from '../../lessons/upkeep.ts';
import { EXIT_CODES, Failure } from '../../lib/errors.ts';
import { parseRepo, type Repo } from '../../lib/repo.ts';
import { plural } from '../../lib/text.ts';
import { readState } from '../../state/read.ts';
import { type JsonOption, progress, report } from '../io.ts';

const REPO = ['--repo <repo>', 'owner/name or its URL', parseRepo] as const;

export function define(command: Command): void {
  command.description('See and tend the rule cards that reviews have taught');
  const verb = (usage: string, description: string): Command =>
    command.command(usage).description(description).option('--json', 'print JSON');

  verb('select', 'Print the cards that bear on a change')
    .requiredOption(...REPO)
    .option('--changed <paths>', 'the changed files, with commas between; by default, any file', commaList)
    .option('--dimensions <names>', 'only cards for these dimensions of the score', commaList)
    .action(select);
  verb('list', 'List the active cards')
    .option(...REPO)
    .option('--all', 'also the demoted and retired ones')
    .action((options: JsonOption & { repo?: Repo; all?: boolean }) => {
      const cards = listCards(options.repo).filter(({ status }) => options.all || status === 'active');
      report(options, { cards }, () => renderCards(cards));
    });
  verb('show <id>', 'Show a card with its evidence')
    .option(...REPO)
    .action((id: string, options: JsonOption & CardStore) =>
      report(options, findCard(id, options.repo).card, renderCard),
    );
  verb('retire <id>', 'Stop using a card')
    .option(...REPO)
    .option('--run <id>', 'the run that holds the repo, if one does')
    .action((id: string, options: JsonOption & CardStore) =>
      report(options, retireCard(id, options, new Date()), (card) => renderCards([card])),
    );
  verb('upkeep', 'Merge, decay and promote all cards').action(tend);
  verb('check <name> [args...]', 'Run one check, such as `file_present glob=CHANGELOG.md`, on committed work')
    .requiredOption('--base <ref>', 'the branch that the change is made against')
    .option('--dir <path>', 'the checkout', '.')
    .action(check);
}

function select(options: JsonOption & Selection): void {
  const { repo } = options;
  const language =
    readState('repo_profile.json', { repo })?.language ?? readState('repo_scan.json', { repo })?.languages?.[0];
  const cards = selectCards({ ...options, language });
  report(options, { cards }, () => renderCards(cards));
}

function tend(options: JsonOption): void {
  const { cards, held } = upkeep(new Date());
  for (const repo of held) progress(`A run holds ${repo}, so its own cards were left as they are.`);
  const active = cards.filter(({ status }) => status === 'active').length;
  const counts = { total: cards.length, active, enforced: cards.filter(isEnforced).length, held };
  report(options, counts, () => `${plural(counts.total, 'card')}: ${active} active, ${counts.enforced} enforced.`);
}

async function check(id: string, pairs: string[], options: JsonOption & { base: string; dir: string }): Promise<void> {
  const call = { id, args: Object.fromEntries(pairs.map((pair) => pair.split(/=(.*)/s))) };
  const bound = bindCheck(call);
  if (!bound) {
    const reason = `That check cannot run: ${checkFaults(call).join('; ')}.`;
    throw new Failure('bad-input', reason, 'Give its name, and then each argument as name=value.');
  }
  const checkout = resolve(options.dir);
  const fault = await bound.fault({ ...(await describeChange(checkout, options.base)), checkout });
  report(options, { passed: !fault, fault: fault ?? null }, () => (fault ? `Broken: ${fault}.` : 'Passed.'));
  if (fault) process.exitCode = EXIT_CODES.refused;
}

function commaList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(/[,\r\n]/).flatMap((item) => item.trim().replace(/^\.\//, '') || [])];
}
