import { expect, test } from 'vitest';
import { writeFiles } from '../support/files.ts';
import { DRIVER, hooked, inState, RUN, storeRun } from './hook.ts';

const ELSEWHERE = { CLAUDE_PID: '7' };
const WAITING = { status: 'parked', waiting: { on: 'maintainer', reason: 'In review.' } };
const stop = (fields = {}, env = DRIVER) => hooked({ hook_event_name: 'Stop', ...fields }, env);
const compacted = (env) =>
  hooked({ hook_event_name: 'SessionStart', source: 'compact' }, env)?.hookSpecificOutput.additionalContext;

test('a model that stops in the middle of its run is called back, once at each step', () => {
  storeRun();
  expect([stop({}, ELSEWHERE), stop({ background_tasks: [{}] }), stop({ stop_hook_active: true })]).toEqual(Array(3));
  expect(stop()).toEqual({ decision: 'block', reason: expect.stringContaining(`superhuman next --run ${RUN}`) });
  expect([stop({ stop_hook_active: true }), stop()]).toEqual(Array(2));
  storeRun({ node: 'describe' });
  expect(stop({ stop_hook_active: true }).decision).toBe('block');
  storeRun(WAITING);
  expect(stop()).toBeUndefined();
});

test("a fleet's run calls back its own subagent, and a loop goes on between its runs", () => {
  storeRun({ driver_id: 'a1' });
  expect([stop(), stop({ hook_event_name: 'SubagentStop', agent_id: 'a2' })]).toEqual(Array(2));
  expect(stop({ hook_event_name: 'SubagentStop', agent_id: 'a1' }).decision).toBe('block');
  storeRun(WAITING);
  writeFiles(inState('global'), { 'batches.json': JSON.stringify({ loop: { members: [{ run_id: RUN }] } }) });
  expect(stop().reason).toContain('superhuman loop --continue');
  expect(stop()).toBeUndefined();
});

test('after compaction, only the session that drives a run is reminded of it and of outside text', () => {
  storeRun();
  expect(compacted(DRIVER)).toMatch(new RegExp(`written by strangers.*superhuman next --run ${RUN}\``));
  expect(compacted(ELSEWHERE)).toBeUndefined();
  storeRun(WAITING);
  expect(compacted(DRIVER)).toBeUndefined();
});
