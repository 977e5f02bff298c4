import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { SAMPLE_SCRIPT } from '../../playground/demo/script.ts';
import { pluginPath } from '../../scripts/lib/plugin.ts';
import { readState } from '../../scripts/state/state.ts';
import { superhuman } from '../support/cli.ts';
import { gitIn, tempDir } from '../support/files.ts';
import { REPO, sample } from '../support/run.ts';

test('an issue becomes a proven pull request on a default branch that is not main', async () => {
  const { hub, repo, players, playTo, ourPullRequests } = await sample({
    script: SAMPLE_SCRIPT,
    settings: { defaultBranch: 'trunk' },
  });
  const gate = await playTo();
  expect(gate).toMatchObject({ node: 'approve', actor: 'human', status: 'waiting', iteration: 3 });
  expect(hub.writes()).toEqual([]);
  const { scores, lease } = readState('current_contribution.json', { repo: REPO });
  expect(scores.map(({ final }) => final)).toEqual(scores.map(({ final }) => final).toSorted((a, b) => a - b));
  expect(scores[0].final).toBeLessThan(80);
  expect(lease).toBeNull();
  const preview = readFileSync(gate.question.preview, 'utf8');

  const parked = await players.approve(gate);
  const [pullRequest, ...others] = ourPullRequests();
  expect(others).toEqual([]);
  expect(parked).toMatchObject({ status: 'waiting', waiting: { on: 'maintainer' } });
  expect(pullRequest).toMatchObject({ baseRefName: 'trunk', isDraft: false, state: 'OPEN' });
  expect(preview).toContain(`${pullRequest.title}\n\n${pullRequest.body}`);
  expect(pullRequest.body).toMatch(/## What and why[\s\S]*Fixes #4[\s\S]*fails without this change[\s\S]*AI agent/);
  expect(pullRequest.headRepository).not.toBe(repo);
  const log = gitIn(pullRequest.headRepository.dir, 'log', '--format=%an|%B', `trunk..${pullRequest.headRefName}`);
  expect(log).toBe('contributor|fix: carry rounded seconds into larger units');

  expect(readState('merge_outcomes.jsonl')).toMatchObject([
    { outcome: 'merge_ready', pr_url: parked.pr_url, iterations: 3 },
  ]);
  expect(readState('current_contribution.json', { repo: REPO })).toMatchObject({ lease: null, pr_url: parked.pr_url });
  const telemetry = readState('run_telemetry.jsonl', { repo: REPO });
  expect(new Set(telemetry.map(({ mode }) => mode))).toEqual(new Set(['inline']));
  expect(telemetry.filter(({ phase }) => phase === 'scorer')).toHaveLength(3);
  expect([...new Set(telemetry.map(({ phase }) => phase))]).toEqual(
    expect.arrayContaining(['repo-profiler', 'issue-selector', 'planner', 'builder:initial', 'reviewer-dispatcher']),
  );
  for (const name of ['repo_profile', 'ci_commands', 'smoke_registry', 'generated_files', 'repo_scan']) {
    expect(readState(`${name}.json`, { repo: REPO }), name).toMatchObject({ repo: REPO });
  }
  expect(readState('allowed_commands.json', { repo: REPO }).allowed_binaries).toContain('npm');
  expect(pullRequest.headRefName).toMatch(/^fix\/4-[a-z0-9-]{1,40}$/);
  expect((await superhuman(['state', 'check'])).exitCode).toBe(0);

  const briefs = players.calls.map(({ position }) => position.brief);
  expect(Math.max(...briefs.map(({ length }) => length))).toBeLessThan(20_000);
  expect(briefs.filter((brief) => brief.includes('You write the change.'))).toHaveLength(1);
  const undelimited = briefs.join('\n').replace(/<<<EXTERNAL_CONTENT id=(\S+)>>>[\s\S]*?<<<END id=\1>>>/g, '');
  expect(briefs.join('\n')).toContain('flickers by once a minute');
  expect(undelimited).not.toMatch(/flickers|prints 60s|Confirmed on main/);
});

test('the demo plays to a merge, and keeps its state where it is told to', async () => {
  const dir = tempDir();
  const { stdout } = await execa('npx', ['tsx', 'playground/demo/main.ts', '--keep', dir], { cwd: pluginPath() });
  expect(stdout).toMatch(/scripted model[\s\S]*scripted person +Approves[\s\S]*outcome: merged/);
  expect(readFileSync(join(dir, 'home/global/merge_outcomes.jsonl'), 'utf8')).toContain('"merged"');
  expect(readState('merge_outcomes.jsonl')).toEqual([]);
});
