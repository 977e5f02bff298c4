import { expect, test } from 'vitest';
import { pluginPath } from '../../scripts/lib/plugin.ts';
import { superhuman } from '../support/cli.ts';
import { sample } from '../support/run.ts';

test('the dashboard follows a real run, played by a scripted model, from its approval to its pull request', async () => {
  const { players, playTo } = await sample();

  const gate = await playTo();
  const waiting = await superhuman(['dashboard']);
  const { pr_url } = await players.approve(gate);
  const { json } = await superhuman(['dashboard', '--json']);

  expect(waiting.stdout).toContain(`${pluginPath('bin/superhuman')} approve --run ${gate.run_id}\n`);
  expect(json).toMatchObject({ needs: [], damaged: [], pull_requests: [{ url: pr_url, turn: 'maintainer' }] });
  expect(json.time.map(({ phase }) => phase)).toContain('builder:initial');
});
