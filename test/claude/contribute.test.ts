import { describe, expect, test } from 'vitest';
import { QUICK_SCRIPT } from '../../playground/demo/script.ts';
import { contributor } from '../../playground/model/contributor.ts';
import { bash } from '../../playground/model/conversation.ts';
import { allRuns } from '../../scripts/state/runs.ts';
import { readState } from '../../scripts/state/state.ts';
import { CLAUDE, claudeCode } from '../support/claude.ts';
import { REPO, sample } from '../support/run.ts';
import { hasSandbox } from '../support/sandbox.ts';

const OWN_SANDBOX = { sandbox: { enabled: true, excludedCommands: ['superhuman *'] } };
const HABITS = [
  'cd CHECKOUT && git log --oneline | head -3 && grep -rn format src/*.js | sed s/format/FORMAT/',
  'ls CHECKOUT/src; find CHECKOUT/test -name "*.js" | xargs wc -l',
  "cd CHECKOUT && node - <<'END'\nconsole.log(`confined to ${process.env.HOME}`)\nEND",
  'cd CHECKOUT && mv README.md moved.md && mv moved.md README.md && echo "$(ls)" > list && rm list',
  'env TZ=UTC npm --prefix CHECKOUT test 2>&1 | tail -8',
];

/** Looks round the checkout with the shell before its first edit. */
function withHabits(player) {
  return function* (conversation) {
    const part = player(conversation);
    let habits = HABITS;
    for (let step = part.next(); ; step = part.next(yield step.value)) {
      if (step.done) return step.value;
      const checkout = /^.*\/clones\/[^/]+/.exec(step.value[0]?.input?.file_path ?? '')?.[0];
      if (!checkout) continue;
      for (const habit of habits) yield* bash(habit.replaceAll('CHECKOUT', checkout));
      habits = [];
    }
  };
}

describe.skipIf(!CLAUDE)('/contribute in Claude Code, with a scripted model', () => {
  test.each([
    ['foreground', false],
    ['background', true],
  ])('reaches the approval gate unprompted, with subagents in the %s', async (_, background) => {
    const { hub, target } = await sample();
    const claude = await claudeCode(withHabits(contributor(QUICK_SCRIPT)), { env: hub.env, background });

    // One of the two also runs inside Claude Code's own sandbox, set up as the docs say.
    const settings = background && (await hasSandbox()) ? OWN_SANDBOX : {};

    const { denials, said } = await claude.print(`/contribute ${target}`, '--settings', JSON.stringify(settings));

    expect(denials).toEqual([]);
    expect(claude.model.results.filter(({ isError }) => isError)).toEqual([]);
    expect(claude.model.results.map(({ text }) => text).join()).toMatch(/FORMAT.*confined to \S+\/caches\/.*pass \d/s);
    expect(said).toMatch(/: approve$/);
    expect(allRuns()).toMatchObject([{ node: 'approve', status: 'parked', waiting: { on: 'person' } }]);
    expect(hub.writes()).toEqual([]);
    expect(claude.model.results.some(({ text }) => text.startsWith('Async agent launched'))).toBe(background);
    const rows = readState('run_telemetry.jsonl', { repo: REPO });
    expect(rows.find(({ phase }) => phase === 'scorer')).toMatchObject({
      mode: 'dispatched',
      subagent_id: expect.any(String),
    });
    expect(rows.find(({ phase }) => phase === 'planner').mode).toBe('inline');
  });
});
