import { expect, test } from 'vitest';
import { pluginPath } from '../../scripts/lib/plugin.ts';
import { atApproval } from '../support/approval.ts';
import { superhuman } from '../support/cli.ts';

test('the dashboard follows a real run, played by a scripted model, from its approval to its pull request', async () => {
  const { players, gate } = await atApproval();
  const waiting = await superhuman(['dashboard']);
  const { pr_url } = await players.approve(gate);
  const { json } = await superhuman(['dashboard', '--json']);

  expect(waiting.stdout).toContain(`${pluginPath('bin/superhuman')} approve --run ${gate.run_id}\n`);
  expect(json).toMatchObject({ needs: [], damaged: [], pull_requests: [{ url: pr_url, turn: 'maintainer' }] });
  expect(json.time.map(({ phase }) => phase)).toContain('builder:initial');
});
