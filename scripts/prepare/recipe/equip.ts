// What a recipe needs of this machine and of the person: the sandbox, leave to run its programs, and its runtimes.

import { isManager } from '../../checks/managers.ts';
import { provisions } from '../../contribution/facts.ts';
import { gate } from '../../exec/gate/gate.ts';
import { type Supply, supplyRuntime } from '../../exec/runtimes.ts';
import { sandboxStatus } from '../../exec/sandbox/status.ts';
import { plainVersion } from '../../exec/versions.ts';
import type { Install } from '../../exec/workspace.ts';
import type { Runtime } from '../../languages/language.ts';
import { RUNTIMES, runtimeNamed } from '../../languages/languages.ts';
import { codeBlock, codeSpan } from '../../lib/markdown.ts';
import { ours, paragraphs, prose, quote } from '../../lib/prose.ts';
import { conjoined } from '../../lib/text.ts';
import { terminalCommand } from '../../runtime/commands.ts';
import { approvalOf, askPerson } from '../../runtime/consent.ts';
import { block, type HookResult, hook, pass, type Step, wait } from '../../runtime/hook.ts';
import { allowPrograms, readAllowlist } from '../../state/allowlist.ts';
import { readConfig } from '../../state/config.ts';
import { statePath } from '../../state/state.ts';
import { linesOf, recipe } from './recipe.ts';

export const hooks = {
  'require-sandbox': hook(requireSandbox),
  'allow-programs': hook(askForPrograms, { needs: [recipe] }),
  'supply-tools': hook(supplyTools, { needs: [recipe], gives: [provisions] }),
};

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
    `${status.reason} ${status.fix}`,
  );
}

function askForPrograms(step: Step): HookResult {
  const { repo } = step;
  const { steps } = recipe.of(step);
  const allowlist = readAllowlist(repo);
  const refused = [...linesOf(steps), ...(steps.test_some ? [steps.test_some] : [])].flatMap((line) => {
    const passed = gate(line, allowlist);
    return passed.ok || passed.unlisted.length === 0 ? [] : { line, unlisted: passed.unlisted };
  });
  const programs = [...new Set(refused.flatMap(({ unlisted }) => unlisted))];
  if (programs.length === 0) return pass();
  const subject = { repo, programs };
  if (approvalOf(step, subject)) {
    allowPrograms(repo, programs);
    return pass();
  }
  const summary = `Let the checks of ${repo} run ${conjoined(programs.map(codeSpan))}?`;
  const uses = codeBlock(refused.map(({ line }) => line).join('\n'));
  return askPerson(step, {
    subject,
    reason: prose`The recipe runs programs that are not on this repo's allowlist.`,
    summary,
    preview: `# ${summary}\n\n${uses}\n\nA yes adds them to ${statePath('allowed_commands.json', { repo })}`,
  });
}

async function supplyTools(step: Step): Promise<HookResult> {
  const { tools: written = {}, env = {}, services = [] } = recipe.of(step).steps;
  const tools = Object.fromEntries(Object.entries(written).map(([name, version]) => [name, plainVersion(version)]));
  const unknown = Object.keys(tools).filter((name) => !runtimeNamed(name) && !isManager(name));
  if (unknown.length > 0) {
    const known = ours(RUNTIMES.map(({ names }) => names[0]).join(', '));
    return block(
      prose`In tools, name only package managers and ${known}. \
        Leave these to setup or to the machine:${quote(unknown.join(' '))}`,
    );
  }
  const installs: Install[] = [];
  for (const [name, wanted] of Object.entries(tools)) {
    const runtime = runtimeNamed(name);
    const supply = runtime && (await supplyRuntime(runtime, wanted, step.progress));
    if (runtime && supply?.ok === false) return awaitRuntime(step, runtime, wanted, supply);
    if (supply?.ok && supply.install) installs.push(supply.install);
  }
  const managers = Object.fromEntries(Object.entries(tools).filter(([name]) => isManager(name)));
  provisions.set(step, { installs, managers, env, services });
  return pass();
}

function awaitRuntime({ repo }: Step, { title }: Runtime, wanted: string, lack: Supply & { ok: false }): HookResult {
  // The schema lets only numbers into a version.
  const need = `${wanted === '*' ? title : `${title} ${wanted}`}, found ${conjoined(lack.found) || 'none'}`;
  const shortcut = lack.complaint === undefined ? ' With micromamba on the PATH, the run installs it for itself.' : '';
  const how = 'Install it with a version manager such as mise, or put it on the PATH.';
  const why = `${repo} needs ${need}. ${how}${shortcut}`;
  const reason = paragraphs(
    prose`Tell the person: ${ours(why)}`,
    lack.complaint !== undefined && prose`micromamba could not install it:${quote(lack.complaint)}`,
    prose`If another version will do, submit the recipe again with that in tools.`,
  );
  return wait('person', reason, why);
}
