// Which of the repo's commands this run will use, and whether it may run any.

import type { CommandsAnswer } from '../../schemas/types/answers/commands.ts';
import type { CiCommand } from '../../schemas/types/ci_commands.ts';
import { aboutCheckout } from '../contribution/context.ts';
import { commands } from '../contribution/facts.ts';
import { sandboxStatus } from '../exec/sandbox/status.ts';
import { ours, type Prose, paragraphs, prose, quote, section } from '../lib/prose.ts';
import { terminalCommand } from '../runtime/commands.ts';
import { fact } from '../runtime/fact.ts';
import { block, brief, type HookResult, hook, pass, type Step, stop, wait } from '../runtime/hook.ts';
import { readAllowlist } from '../state/allowlist.ts';
import { readConfig } from '../state/config.ts';
import { statePath } from '../state/state.ts';
import { chooseCommands, inRunningOrder } from './ci/choose.ts';
import { type Proposal, toEntry } from './ci/entry.ts';
import { inspected } from './inspection.ts';

const MAX_LISTED = 25;

/** Why the commands that were tried first ran no tests. It can quote a log. */
export const obstacle = fact<string>('obstacle_to_tests');

export const hooks = {
  'require-sandbox': hook(requireSandbox),
  'choose-commands': hook(choose, { gives: { done: [commands], known: [commands] }, outcomes: ['done', 'known'] }),
  'assume-commands': hook(assume, { gives: [commands] }),
  'take-commands': hook(takeCommands, { answer: 'commands', needs: [commands], outcomes: ['done', 'stop'] }),
};

export const briefs = { commands: brief(commandsBrief, { needs: [commands] }) };

export async function requireSandbox({ repo }: Pick<Step, 'repo'>): Promise<HookResult> {
  if (readConfig().trustedRepos.includes(repo)) return pass();
  const status = await sandboxStatus();
  if (status.available) return pass();
  return wait(
    'person',
    paragraphs(
      prose`The code of ${repo} cannot be run safely here.${quote(`${status.reason} ${status.fix}`)}`,
      prose`Or the person can let it run with no sandbox: ${terminalCommand('trust', repo)}.`,
    ),
  );
}

function choose(step: Step): HookResult<'known'> {
  if (obstacle.find(step)) return pass();
  const chosen = chooseCommands(inspected(step, 'ci_commands.json'));
  const { layers } = inspected(step, 'smoke_registry.json');
  const smoke = layers.map((layer): CiCommand => ({ ...layer, allowlisted: true, category: 'other' }));
  const added = smoke.filter(({ cmd }) => !chosen.some((command) => command.cmd === cmd));
  commands.set(step, inRunningOrder([...chosen, ...added]));
  return chosen.some(isTest) ? pass('known') : pass();
}

/** For a graph with no node in which the model proposes any. */
function assume(step: Step): HookResult {
  choose(step);
  return pass();
}

function isTest({ category, stage }: CiCommand): boolean {
  return stage !== 'setup' && (category === 'unit' || category === 'integration');
}

function commandsBrief(step: Step): Prose {
  const why = obstacle.find(step);
  const remote = inspected(step, 'ci_commands.json').not_local_runnable.map(({ name, reason }) => `${name}: ${reason}`);
  const chosen = commands.of(step).map(({ cmd }) => cmd);
  return paragraphs(
    why === undefined
      ? prose`No test command was found in the workflows or manifests. Give the project's own.`
      : prose`The project's tests did not run. If its guide or manifest has a plainer way that needs only what is on \
        this machine, give that.${quote(why)}`,
    aboutCheckout(step),
    section('Commands chosen so far', chosen.length > 0 && quote(chosen.join('\n'))),
    section('What only CI can run', remote.length > 0 && quote(remote.slice(0, MAX_LISTED).join('\n'))),
  );
}

function takeCommands(step: Step<CommandsAnswer>): HookResult<'stop'> {
  const { setup = [], test } = step.answer;
  if (test === null) return cannotTest(step, obstacle.find(step) ?? 'The project has no test command.');
  const proposals: Proposal[] = [...setup.map((cmd) => ({ cmd })), { cmd: test, category: 'unit' }];
  const settings = { allowlist: readAllowlist(step.repo), timeLimits: readConfig().timeLimits };
  const entries: CiCommand[] = [];
  for (const [index, proposal] of proposals.entries()) {
    const judged = toEntry({ ...proposal, source: 'proposed by the model' }, settings);
    if (!judged.ok) return block(prose`A command cannot run:${quote(`${proposal.cmd}\n${judged.reason}`)}`);
    if (!judged.entry.allowlisted) {
      const list = ours(statePath('allowed_commands.json', { repo: step.repo }));
      return block(prose`Only the person can add to ${list}, which does not allow:${quote(proposal.cmd)}`);
    }
    // A build must be repeated after each edit, so it counts among the checks.
    const isSetUp = index < setup.length && judged.entry.category !== 'build';
    entries.push({ ...judged.entry, stage: isSetUp ? 'setup' : 'check' });
  }
  const kept = commands.of(step).filter((old) => !isTest(old) && !entries.some(({ cmd }) => cmd === old.cmd));
  commands.set(step, inRunningOrder([...kept, ...entries]));
  return pass();
}

/** The fault is this machine's, so the issue is not counted as tried and no cooldown follows. */
export function cannotTest(step: Step, why: string): HookResult<'stop'> {
  step.run.issue = undefined;
  return stop(
    step,
    'no_eligible_issue',
    prose`The tests of ${step.repo} cannot run on this machine, so no change could be proven.${quote(why)}`,
  );
}
