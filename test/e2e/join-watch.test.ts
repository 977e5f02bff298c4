import { readdirSync } from 'node:fs';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { INVITATION, JOIN_SCRIPT } from '../../playground/demo/join-script.ts';
import { contributor } from '../../playground/model/contributor.ts';
import { SAMPLE_REPO, seedSample } from '../../playground/seed.ts';
import { pluginPath } from '../../scripts/lib/plugin.ts';
import { allRuns } from '../../scripts/state/runs.ts';
import { filesOf, invited, NO_GUIDES, SHORT, withScriptForClaude } from '../invite/support.ts';
import { CLAUDE, claudeCode } from '../support/claude.ts';
import { LAUNCHER, superhuman } from '../support/cli.ts';
import { tempDir } from '../support/files.ts';
import { configure } from '../support/run.ts';

describe.skipIf(!CLAUDE)('with the real Claude Code on a scripted model', () => {
  test('one comment starts the whole walk, and the delivered diff holds no file of ours', async () => {
    const { hub, thread, run, ours, delivered } = await invited();
    const claude = await claudeCode(contributor(JOIN_SCRIPT), { env: hub.env });
    const watch = () => execa(LAUNCHER, ['watch', '--once'], { env: claude.env, extendEnv: false });
    await watch();
    const stops = [];
    for (const body of [INVITATION, 'superhuman execute', 'Approved', 'LGTM']) {
      hub.comment(thread, { body });
      await watch();
      stops.push(allRuns()[0].node);
    }
    expect(stops).toEqual(['phase-selection', 'plan-approval', 'human-approval', 'complete']);
    expect(run().loop).toBe('oss-contribution');
    expect(claude.model.results.filter(({ isError }) => isError)).toEqual([]);
    expect(ours()).toHaveLength(3);
    expect(ours()[0].body).toMatch(/## Self review.*## Critic review.*## Security review.*## Reviewer briefing/s);
    expect(filesOf(delivered())).toEqual(['src/format.js', 'test/format.test.js']);
  });

  test('/contribute-to goes as far as its first comment without a prompt', async () => {
    const { hub, thread, ours } = await invited();
    const claude = await claudeCode(contributor(JOIN_SCRIPT), { env: hub.env });
    const { said, denials } = await claude.print(`/contribute-to ${thread.url}`);
    expect([said, denials]).toEqual([expect.stringContaining('goal-definition'), []]);
    expect(ours()).toEqual([]);
  });
});

test('a watcher that is killed before each thing it stores misses no command and repeats no comment', async () => {
  const { hub, thread, ours } = await invited(NO_GUIDES);
  const { watch, env: withoutModel } = withScriptForClaude('exit 1');
  await watch();
  const env = {
    ...withoutModel,
    KILLED_AT: tempDir(),
    NODE_OPTIONS: `--require ${JSON.stringify(pluginPath('test/support/kill-before-each-write.cjs'))}`,
  };
  hub.comment(thread, { body: 'superhuman contribute' });
  for (let attempt = 0; attempt < 40 && allRuns()[0]?.status !== 'parked'; attempt++) {
    await superhuman(['watch', '--once'], { env });
  }
  await watch();
  const files = new Set(readdirSync(env.KILLED_AT).map((mark) => mark.split(' ')[0]));
  expect([...files].sort()).toEqual(['control.json', 'outbox.jsonl', 'run.json', 'watch.json']);
  expect(allRuns()).toMatchObject([{ node: 'goal-definition', status: 'parked' }]);
  expect(ours()).toHaveLength(1);
});

test('a model that gets nowhere is started a bounded number of times, from an empty folder, and the thread is told', async () => {
  const { hub, thread, run, ours } = await invited(NO_GUIDES);
  configure({ watch: { repos: [SAMPLE_REPO], maxRestarts: 1, maxTurns: 7 } });
  const { watch, lines } = withScriptForClaude('echo "files=$(ls -A) $*" >> "$LOG"');
  await watch();
  for (const body of [INVITATION, SHORT]) {
    hub.comment(thread, { body });
    await watch();
  }
  const start = expect.stringMatching(/^files= .*--max-turns 7 /);
  expect(lines()).toEqual([start, start]);
  expect(run()).toMatchObject({ node: 'escalated', status: 'ended' });
  expect(ours().at(-1).body).toContain('needs to look at the run');
});

test('no more runs than the limit have the model at once, and its outage costs none of them a restart', async () => {
  const { hub, thread } = await invited();
  const other = seedSample(hub, {}, 'playground/other');
  configure({ watch: { repos: [SAMPLE_REPO, 'playground/other'], maxConcurrent: 1, maxRestarts: 0 } });
  const result = JSON.stringify({ terminal_reason: 'api_error', is_error: true, api_error_status: 402 });
  const { watch, lines } = withScriptForClaude(`echo in >> "$LOG"; sleep 1; echo out >> "$LOG"; echo '${result}'`);
  await watch();
  for (const issue of [thread, other.issue]) hub.comment(issue, { body: 'superhuman start' });
  const { troubles } = (await watch()).json;
  expect(lines()).toEqual(['in', 'out', 'in', 'out']);
  expect(troubles).toEqual(Array(2).fill(expect.stringContaining('not available')));
  expect(allRuns().map(({ status }) => status)).toEqual(['active', 'active']);
});

test("the watcher keeps to its budgets, says what a run cost, and takes only the person's model and login", async () => {
  const { hub, thread, run } = await invited();
  const limited = (limits) => configure({ watch: { repos: [SAMPLE_REPO], ...limits } });
  const login = { model: 'small', apiKeyHelper: 'get-key', env: { ANTHROPIC_BASE_URL: 'http://127.0.0.1:9' } };
  const others = { permissions: { allow: ['Bash'] }, hooks: {}, mcpServers: {}, env: { ...login.env, BASH_ENV: 'x' } };
  const CLAUDE_CONFIG_DIR = tempDir({ 'settings.json': `\uFEFF${JSON.stringify({ ...login, ...others })}` });
  const result = { total_cost_usd: 2, modelUsage: { a: { inputTokens: 5, cacheReadInputTokens: 995 } } };
  const { watch, lines } = withScriptForClaude(
    `for word; do case $before in --settings) cat "$word" ;; --max-budget-usd) echo " $word" ;; esac >> "$LOG"
    before=$word; done; echo '${JSON.stringify(result)}'`,
    { CLAUDE_CONFIG_DIR },
  );
  limited({ maxUsdPerRun: 5 });
  await watch();
  hub.comment(thread, { body: 'superhuman start' });

  expect((await watch('--budget', '3')).json.troubles).toEqual([expect.stringContaining("day's budget of $3")]);
  expect(run().status).toBe('active');
  const { stderr } = await watch();

  expect(lines()).toEqual([3, 1, 1].map((usd) => `${JSON.stringify(login)} ${usd}`));
  expect(run().waiting.reason).toContain('watch.maxUsdPerRun');
  expect(stderr).toContain('3,000 tokens ($6.00)');
  expect((await superhuman(['dashboard', '--json'])).json.runs[0].cost).toMatchObject({ tokens: 3000, usd: 6 });
  expect((await superhuman(['abort'])).stdout).toMatch(/took \d+s, 3,000 tokens \(\$6\.00\)/);
  expect((await superhuman(['dashboard'])).stdout).toMatch(/Latest endings.*3,000 tokens/s);
});
