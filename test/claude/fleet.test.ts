import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { QUICK_SCRIPT } from '../../playground/demo/script.ts';
import { contributor } from '../../playground/model/contributor.ts';
import { seedSample } from '../../playground/seed.ts';
import { sandboxStatus } from '../../scripts/exec/sandbox/status.ts';
import { trustRepo } from '../../scripts/state/config.ts';
import { checkoutDir } from '../../scripts/state/paths.ts';
import { allRuns } from '../../scripts/state/runs.ts';
import { readState } from '../../scripts/state/state.ts';
import { CLAUDE, claudeCode } from '../support/claude.ts';
import { gitIn } from '../support/files.ts';
import { REPO, sample } from '../support/run.ts';

describe.skipIf(!CLAUDE)('/contribution-fleet in Claude Code, with a scripted model', () => {
  test('takes three repos to the approval gate in three runs that share nothing', async () => {
    const { hub, target } = await sample();
    const twins = ['acme/second', 'acme/third'];
    const targets = twins.map((name) => `${name}#${seedSample(hub, {}, name).issue.number}`);
    if (!(await sandboxStatus()).available) twins.forEach(trustRepo);
    const claude = await claudeCode(contributor(QUICK_SCRIPT), { env: hub.env, background: true });

    const { denials, said } = await claude.print(`/contribution-fleet ${target} ${targets.join(' ')}`);

    expect(denials).toEqual([]);
    expect(said.match(/waits for approval/g), said).toHaveLength(3);
    expect(hub.writes()).toEqual([]);
    const runs = allRuns();
    expect(runs.map(({ repo }) => repo).sort()).toEqual([...twins, REPO]);
    const drivers = runs.map(({ id, repo, node, question }) => {
      const checkout = checkoutDir(id);
      expect(node).toBe('approve');
      expect(gitIn(checkout, 'remote', '-v')).toContain(repo);
      expect(gitIn(checkout, 'show', '--format=', '--name-only')).toBe('src/format.js\ntest/format.test.js');
      const preview = readFileSync(question.preview, 'utf8');
      expect(runs.map((run) => run.repo).filter((name) => preview.includes(name))).toEqual([repo]);
      const rows = readState('run_telemetry.jsonl', { repo });
      expect(new Set(rows.map(({ run_id }) => run_id))).toEqual(new Set([id]));
      const planner = rows.find(({ phase }) => phase === 'planner');
      expect(planner.mode).toBe('dispatched');
      return planner.subagent_id;
    });
    expect(new Set(drivers).size).toBe(3);
  });
});
