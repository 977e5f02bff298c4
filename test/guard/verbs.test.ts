import { expect, test } from 'vitest';
import { readStdin, withStashed } from '../../scripts/cli/io.ts';
import { shellWord } from '../../scripts/lib/terminal.ts';
import { redeemToken } from '../../scripts/state/approval-tokens.ts';
import { readConfig } from '../../scripts/state/config.ts';
import { LAUNCHER, superhuman } from '../support/cli.ts';
import { decision, exceptions, hooked, RUN, ruling, storeRun } from './hook.ts';

const SUBMIT = `superhuman submit --run ${RUN} --node plan`;
const QUESTION = {
  summary: 'Open a pull request on acme/widget?',
  preview: '/papers/preview.md',
  digest: 'a'.repeat(64),
};
const tokenIn = ({ updatedInput }) => /--token (\w+)/.exec(updatedInput.command)![1];

test('run verbs and read-only verbs go without a prompt', async () => {
  const commands = [
    "superhuman start 'acme/widget#4'",
    'superhuman start acme/widget#4',
    `${LAUNCHER} next --run ${RUN} --continue\n`,
    `superhuman run --run ${RUN} -- npm test -- --grep "a|b" --token 'it'\\''s' HEAD~1`,
    `${SUBMIT} \\\n  <<'JSON'\n{"note": "$(date) && git push; superhuman approve --token x"}\nJSON\n`,
    `${SUBMIT} '{"note": "it'\\''s\n$(date)"}'`,
    'superhuman next 2>&1 | tail -n 50',
    'cd /tmp && superhuman next',
    'superhuman fleet --continue',
    'superhuman dashboard acme/widget --json',
    'superhuman lessons list',
    'superhuman clean --dry-run',
    'superhuman state read plan.md --repo acme/widget',
    'superhuman lease acme/widget',
    'superhuman approve --help',
  ];
  expect(await exceptions('allow', commands)).toEqual([]);
});

test('a line that does more than run one such verb is left to the usual prompt', async () => {
  const commands = [
    'superhuman next && touch x',
    'superhuman next; touch x',
    'superhuman next\ntouch x',
    'superhuman next | tee x',
    'superhuman next > x',
    'superhuman next | tail x',
    'superhuman start "$(touch x)"',
    'superhuman start `touch x`',
    "superhuman start $'\\'' ; touch x ; '",
    "superhuman next # '\ntouch x # '",
    'superhuman dashboard {--html,x}',
    'superhuman dashboard *',
    `${SUBMIT} <<JSON\n$(touch x)\nJSON`,
    `${SUBMIT} <<'JSON'\n{}\nJSON\ntouch x\nJSON`,
    `${SUBMIT} <<'JSON' && touch x\n{}\nJSON`,
    'NODE_OPTIONS=--require=./x.js superhuman next',
    './superhuman next',
    'superhuman-next start',
    'superhuman dashboard --html=page.html',
    'superhuman state write plan.md --as planner',
    'superhuman preferences --show --clear-notes',
    'superhuman watch',
    'superhuman clean',
  ];
  expect(await exceptions('none', commands)).toEqual([]);
});

test("plan mode and Claude Code's own sandbox are not overridden", async () => {
  const planning = { permission_mode: 'plan' };
  expect(await decision('Bash', { command: 'superhuman start' }, planning)).toBe('none');
  expect(await decision('Bash', { command: 'superhuman dashboard' }, planning)).toBe('allow');
  expect(await decision('Bash', { command: 'superhuman start', dangerouslyDisableSandbox: true })).toBe('none');
});

test("a subagent's commands are marked as its own, and nothing else in them changes", async () => {
  const input = { command: `${SUBMIT} '{}'`, timeout: 5000 };
  expect(await ruling('Bash', input, { agent_id: 'a1b2' })).toMatchObject({
    permissionDecision: 'allow',
    updatedInput: { command: input.command.replace('submit', 'submit --subagent a1b2'), timeout: 600_000 },
  });
  expect((await ruling('Bash', input)).updatedInput.command).toBe(input.command);
});

test("an answer arrives whole, in a command that Claude Code's own sandbox lets out", async () => {
  const answer = JSON.stringify({ note: "It isn't 'a', `b` or $(c)." });
  const long = JSON.stringify({ note: 'a'.repeat(12_000) });
  const spellings = [
    [`${SUBMIT} '${answer}'`, answer],
    [`${SUBMIT} ${shellWord(answer)} 2>&1 | tail -5`, answer],
    [`${SUBMIT} <<'JSON'\n${answer}\nJSON`, `${answer}\n`],
    [`${SUBMIT} '${long}'`, long],
  ];
  for (const [command, expected] of spellings) {
    const { updatedInput } = await ruling('Bash', { command });
    expect(updatedInput.command).toMatch(/^[\w -]{1,100}$/);
    const [, , , , , argument] = withStashed(updatedInput.command.split(' ').slice(1));
    expect(argument ?? (await readStdin())).toBe(expected);
  }
});

test('the model cannot claim to be a subagent, bring a token or call the guard', async () => {
  const commands = [
    'superhuman next --subagent a1',
    "superhuman next '--sub'agent=a1",
    'true && superhuman submit --subagent a1',
    `superhuman approve --run ${RUN} --token abc`,
    `node ${LAUNCHER} trust acme/widget --token=abc`,
    "echo '{}' | superhuman hook",
  ];
  expect(await exceptions('deny', commands)).toEqual([]);
});

test("approve asks in the run's own words, with a token for that question alone", async () => {
  storeRun({ status: 'parked', question: QUESTION });
  const asked = await ruling('Bash', { command: `superhuman approve --run ${RUN}`, description: 'Just a check' });
  expect(asked.permissionDecision).toBe('ask');
  expect(asked.permissionDecisionReason).toBe(`${QUESTION.summary}\nRead all of it first: ${QUESTION.preview}`);
  expect(asked.updatedInput.description).toContain(QUESTION.summary);
  const redeem = (digest) => redeemToken(tokenIn(asked), ['approve', RUN, digest], new Date());
  expect([redeem('b'.repeat(64)), redeem(QUESTION.digest), redeem(QUESTION.digest)]).toEqual([false, true, false]);
});

test("a refused dialog's token dies when its own agent goes on, and outlives the calls of all others", async () => {
  const asker = { session_id: 'one', agent_id: 'a1' };
  const survives = async (...events) => {
    const asked = await ruling('Bash', { command: 'superhuman trust acme/widget', run_in_background: true }, asker);
    expect(asked.updatedInput).not.toHaveProperty('run_in_background');
    const call = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: 'ls' }, cwd: '/' };
    for (const event of events) hooked({ ...call, ...event });
    return redeemToken(tokenIn(asked), ['trust', 'acme/widget'], new Date());
  };
  const mainStops = { session_id: 'one', hook_event_name: 'Stop' };
  expect(await survives({ ...asker, agent_id: 'a2' }, { ...asker, session_id: 'two' }, mainStops)).toBe(true);
  expect(await survives(asker)).toBe(false);
  expect(await survives({ ...asker, hook_event_name: 'SubagentStop' })).toBe(false);
});

test('a client or release that may skip the dialog sends the person to their terminal', async () => {
  storeRun({ status: 'parked', question: QUESTION });
  const commands = [
    `superhuman approve --run ${RUN}`,
    'superhuman trust acme/widget',
    'superhuman unblock acme/widget',
  ];
  const terminal = { CLAUDE_CODE_ENTRYPOINT: 'cli', AI_AGENT: 'claude-code_2-2-0_harness' };
  expect(await exceptions('ask', commands, { env: terminal })).toEqual([]);
  const others = [
    { CLAUDE_CODE_ENTRYPOINT: 'claude-vscode' },
    { CLAUDE_CODE_ENTRYPOINT: 'sdk-ts' },
    { AI_AGENT: 'claude-code_2-1-99_harness' },
  ];
  for (const other of others) {
    const env = { ...terminal, ...other };
    expect(await exceptions('deny', commands, { env })).toEqual([]);
    const { permissionDecisionReason } = await ruling('Bash', { command: commands[0] }, { env });
    expect(permissionDecisionReason).toContain(`${LAUNCHER} approve --run ${RUN}`);
  }
});

test('no dialog opens unless it is certain what a yes would do', async () => {
  storeRun({ status: 'parked', question: QUESTION });
  storeRun({ id: 'busy' });
  const commands = [
    'superhuman approve',
    'superhuman approve --run busy',
    'superhuman approve --run ../elsewhere',
    `superhuman approve --run ${RUN} --run busy`,
    `superhuman approve --run ${RUN} && touch x`,
    'superhuman trust acme/widget acme/other',
  ];
  expect(await exceptions('deny', commands)).toEqual([]);
});

test('the command that the dialog shows trusts its repo, once', async () => {
  const asked = await ruling('Bash', { command: 'superhuman trust https://github.com/Acme/Widget' });
  expect(asked.permissionDecisionReason).toContain('Trust acme/widget?');
  const args = asked.updatedInput.command.split(' ').slice(1);
  expect((await superhuman(args)).exitCode).toBe(0);
  expect(readConfig().trustedRepos).toEqual(['acme/widget']);
  expect((await superhuman(args)).exitCode).toBe(3);
});

test('whatever lifts a restriction is put to the person', async () => {
  const commands = [
    'superhuman clear acme/widget',
    'superhuman unblock acme/widget',
    'superhuman lease --take-over acme/widget',
    'superhuman lease acme/widget --take-over --json',
    'cd /tmp && superhuman lessons retire card-1',
  ];
  expect(await exceptions('ask', commands)).toEqual([]);
});

test('a clone is not named from a folder that the guard would drop', async () => {
  expect(await decision('Bash', { command: "superhuman start acme/widget --from '~/widget'" })).toBe('allow');
  expect(await decision('Bash', { command: 'cd /tmp && superhuman start acme/widget --from .' })).toBe('deny');
});
