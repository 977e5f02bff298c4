// One table of outside events, against every flow that sends.
import { describe, expect, test, vi } from 'vitest';
import { SAMPLE_REPO } from '../../playground/seed.ts';
import { block, unblock } from '../../scripts/state/blocklist.ts';
import { FLOWS } from './flows.ts';

const BAN = { 'AI_POLICY.md': 'We do not accept AI-generated contributions.\n' };

describe.each(Object.entries(FLOWS))('%s', (_, reachGate) => {
  test('nothing goes out as another account, to a blocked or moved repo, or after a ban', async () => {
    const { hub, repo, sayYes, resume, sent } = await reachGate();

    vi.stubEnv('GH_TOKEN', hub.world.tokenOf('colleague'));
    expect((await sayYes()).waiting.reason).toMatch(/began as contributor.*belongs to colleague/);
    vi.unstubAllEnvs();

    hub.rename(repo, 'elsewhere/timespan');
    block('elsewhere/timespan', hub.clock.now());
    expect((await resume()).waiting.reason).toContain('elsewhere/timespan is on the blocklist');
    unblock('elsewhere/timespan');

    expect((await resume()).question.summary).toContain(`${SAMPLE_REPO} has been renamed or transferred`);

    hub.push(repo, { files: BAN });
    expect((await sayYes()).ending).toMatchObject({
      outcome: 'policy_refused',
      reason: expect.stringContaining('AI_POLICY.md'),
    });
    expect(sent()).toEqual([]);
  });

  test('after an outage and lost responses, each write has been made once', async () => {
    const { hub, sayYes, resume, sent, writes } = await reachGate();
    hub.inject({ on: 'Identity', status: 502, times: 3 });
    hub.inject({ on: writes.at(-1), loseResponse: true });
    expect((await sayYes()).waiting.on).toBe('github');
    await resume();
    await resume();
    expect(sent()).toEqual(writes);
  });
});
