import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { writeOrdinaryState } from '../../bench/inputs/ordinary-state.ts';
import { sampleCard, sampleRun } from '../../bench/inputs/records.ts';
import { buildDashboard } from '../../scripts/dashboard/dashboard.ts';
import { readSources } from '../../scripts/dashboard/sources.ts';
import { renderTerminal } from '../../scripts/dashboard/terminal/render.ts';
import { readPluginFile } from '../../scripts/lib/plugin.ts';
import { parseRepo } from '../../scripts/lib/repo.ts';
import { stateRoot } from '../../scripts/state/paths.ts';
import { inDays, lines, now, outcome, plant, repo, score } from '../state/fixtures.ts';
import { LAUNCHER, superhuman } from '../support/cli.ts';
import { writeFiles } from '../support/files.ts';
import { holds } from '../support/property.ts';

const LOG = 'merge_outcomes.jsonl';
const look = (only = undefined) => buildDashboard(readSources(now, only), now, only);
const said = () => renderTerminal(look(), false).replace(/\s+/g, ' ');
const plantRun = (id, fields = {}, name = repo) =>
  plant('run.json', sampleRun(name, now.toISOString(), { id, ...fields }), { run: id });
const parked = (on, more = {}) => ({ status: 'parked', waiting: { on, reason: `It waits on ${on}.` }, ...more });
const question = { summary: 'Open a pull request', preview: 'preview.md', digest: '0' };

describe('what needs the person', () => {
  test('comes first, most urgent at the top, each with its command', () => {
    const failure = { kind: 'unauthenticated', reason: 'No token.', fix: 'Log in.', reported: true };
    plantRun('abandoned', { updated_at: inDays(-1).toISOString() });
    plantRun('blocked', parked('person'));
    plantRun('failed', parked('person', { failure, question }));
    plantRun('ready', parked('person', { question }));
    plantRun('reviewed', parked('maintainer'));
    plantRun('over', { status: 'ended' });
    plantRun('working');

    const dashboard = look();

    expect(dashboard.needs.map(({ kind, command }) => [kind, command])).toEqual([
      ['approval', 'superhuman approve --run ready'],
      ['error', 'superhuman next --run failed'],
      ['decision', 'superhuman next --run blocked'],
      ['stalled', 'superhuman next --run abandoned'],
    ]);
    expect(dashboard.runs.map(({ id }) => id).slice(4)).toEqual(['working', 'reviewed']);
    expect(renderTerminal(dashboard, false)).toMatch(
      /^Needs you\n(.*\n){3} +To approve, in a terminal:\n +SUPERHUMAN_HOME=\S+ \/\S+\/superhuman approve --run ready\n/,
    );
  });

  test('is how to begin, when there is no state, and none is created', async () => {
    const { exitCode, stdout } = await superhuman(['dashboard']);

    expect({ exitCode, stdout }).toEqual({ exitCode: 0, stdout: expect.stringContaining('/contribute owner/repo') });
    expect(existsSync(stateRoot())).toBe(false);
  });
});

describe('the figures', () => {
  test('a run shows its scores unrounded and what holds them down, in plain words', () => {
    const held = { plateaued: ['docs'], caps_applied: ['no_proof'], dimensions: { test_coverage: 3, docs: 9 } };
    const scores = [
      { ...score(1), final: 79.6, plateaued: [], caps_applied: [] },
      { ...score(2), final: 70, ...held },
    ];
    plantRun('joined', { loop: 'pdlc-contribution-loop', node: 'verify', iteration: 2, max_iterations: 6, scores });

    expect(look().runs).toMatchObject([{ node: 'verify', max_iterations: 6, plateaued: ['docs'], caps: ['no_proof'] }]);
    expect(said()).toMatch(/79\.6 → 70 of 100.*lack of a test that proves it.*test coverage 3\./);
    expect(said()).not.toContain('no_proof');
  });

  test('an ending shows its issue, its whole reason and its weak marks', () => {
    const ending = { outcome: 'plateau', reason: 'It got no better:\nthe parser needs a redesign.' };
    const issue = { number: 7, title: 'Dates are off' };
    plantRun('over', { status: 'ended', ending, issue, finals: [63] });
    plant(LOG, lines([outcome('plateau', 1, { pr_url: null, run_id: 'over' })]));

    expect(said()).toMatch(/Stopped improving \S+#7 .*Dates are off .*needs a redesign.*63 of 100.*correctness 6/);
  });

  test('one that was not merged keeps the rate under 100%', () => {
    plant(LOG, lines([outcome('closed_no_merge', 1), ...Array.from({ length: 249 }, () => outcome('merged', 1))]));
    expect(said()).toContain('249 of 250 decided PRs merged (99%)');
  });

  test('an open pull request says whose turn it is', () => {
    const pull_request = { number: 9, url: `https://github.com/${repo}/pull/9` };
    plantRun('open', parked('maintainer', { pull_request }));
    const merged = { outcome: 'merged', reason: '' };
    plantRun('merged', { status: 'ended', ending: merged, pull_request: { ...pull_request, number: 8 } });
    expect(look().pull_requests).toMatchObject([{ run: 'open', number: 9, turn: 'maintainer' }]);
  });

  test("the merge rate counts each pull request's last row, and only those that were decided", () => {
    const reopened = outcome('closed_no_merge', 9);
    const others = [outcome('merged', 70), outcome('rejected', 1), outcome('plateau', 1), outcome('stale', 400)];
    plant(LOG, lines([reopened, ...others, { ...reopened, outcome: 'merged' }]));

    const { total, merge_rate, months } = look().outcomes;

    expect({ total, merge_rate }).toEqual({ total: 5, merge_rate: 2 / 3 });
    expect(months.filter(({ merged, closed, other }) => merged + closed + other > 0)).toEqual([
      { month: '2026-03', merged: 1, closed: 0, other: 0 },
      { month: '2026-05', merged: 1, closed: 1, other: 1 },
    ]);
  });

  test('estimates are set against the merges that followed', () => {
    const estimated = (word, p) => outcome(word, 1, { predicted: { p, low: 0, high: 1 } });
    const decided = [estimated('merged', 1), estimated('closed_no_merge', 0.875), estimated('merged', 0.25)];
    plant(LOG, lines([...decided, estimated('declined', 0.5), outcome('merged', 1)]));

    expect(look().calibration).toEqual({
      count: 3,
      estimated: 2.125,
      merged: 2,
      bands: [
        { from: 0.2, to: 0.4, count: 1, estimated: 0.25, merged: 1 },
        { from: 0.8, to: 1, count: 2, estimated: 1.875, merged: 1 },
      ],
    });
  });

  test('time is added up by phase over all repos', () => {
    const row = (phase, duration_s) => ({ ts: now, iteration: 1, phase, duration_s, outcome: 'ok', mode: 'inline' });
    plant('run_telemetry.jsonl', lines([row('planner', 50), row('scorer', 40)]));
    plant('run_telemetry.jsonl', lines([row('scorer', 20)]), { repo: parseRepo('other/repo') });

    expect(look().time).toEqual([
      { phase: 'scorer', seconds: 60, count: 2 },
      { phase: 'planner', seconds: 50, count: 1 },
    ]);
  });

  test('cards are counted by their force, and a regression shows its rule', () => {
    const [sure, unsure] = [0.8, 0.5].map((confidence) => sampleCard(repo, `Rule ${confidence}`, confidence, now));
    plant('lessons.jsonl', lines([sure, unsure, { ...unsure, id: 'old', status: 'retired' }]));
    plant('lesson_regressions.jsonl', lines([{ rule_id: sure.id, repo, kind: 'shipped_violation', ts: now }]));

    expect(look().cards).toMatchObject({
      enforced: 1,
      advisory: 1,
      dropped: 1,
      latest_regressions: [{ rule: 'Rule 0.8' }],
    });
  });

  test('only blocks and cooldowns in force are listed, derived from the log as it is now', () => {
    plant('repo_blocklist.json', { blocked: [{ repo: 'A/B' }, { repo: 'c/d', expires_at: '2020-01-01' }] });
    plant('repo_cooldown.json', { generated_at: now, cooldowns: [] });
    plant(LOG, lines([outcome('suspicious_halt', 10)]));

    expect(look()).toMatchObject({
      blocks: [{ repo: 'a/b', until: null }],
      cooldowns: [{ repo, until: inDays(170).toISOString() }],
    });
  });

  test('each member of the latest loop shows where it got to', () => {
    plantRun('first', { status: 'ended', ending: { outcome: 'merged', reason: '' } });
    plantRun('second');
    const members = [{ run_id: 'first' }, { run_id: 'second' }, { failure: 'It is blocked.' }, {}];
    plant('batches.json', {
      loop: { started_at: now, size: 4, members: members.map((member) => ({ repo, ...member })) },
    });

    const states = look().batches[0].members.map(({ state }) => state);
    expect(states).toEqual(['merged', 'active at review', 'It is blocked.', 'queued']);
  });

  test('a contribution that another tool recorded is shown until its pull request is decided', () => {
    const merged = outcome('merged', 1);
    const contribution = {
      repo,
      issue_number: 7,
      branch: 'fix/7',
      iteration: 1,
      lock_holder: null,
      scores: [score(1)],
    };
    plant('current_contribution.json', { ...contribution, pr_url: merged.pr_url });

    expect(look()).toMatchObject({
      runs: [{ id: null, issue: { number: 7 } }],
      pull_requests: [{ url: merged.pr_url }],
    });
    plant(LOG, lines([merged]));
    expect(look()).toMatchObject({ runs: [], pull_requests: [] });
  });

  test('naming a repo leaves the others out', async () => {
    writeOrdinaryState(new Date());

    const { json, stdout } = await superhuman(['dashboard', 'https://github.com/Example/Ledger', '--json']);

    expect(json.runs).toHaveLength(1);
    expect(new Set(stdout.match(/(?<!\.)example\/[a-z]+/g))).toEqual(new Set(['example/ledger']));
  });
});

describe('damaged files', () => {
  const snapshot = () =>
    readdirSync(stateRoot(), { recursive: true }).map((path) => [path, statSync(join(stateRoot(), path)).ctimeMs]);

  test.each([
    ['global/repo_blocklist.json', ['blocks']],
    ['global/batches.json', ['batches']],
    ['global/following.json', []],
    ['global/repo_cooldown.json', []],
    ['global/lesson_regressions.jsonl', ['cards']],
    ['global/merge_outcomes.jsonl', ['outcomes', 'calibration', 'cooldowns']],
    ['repos/example-quill/run_telemetry.jsonl', ['time']],
    ['runs/torn/run.json', []],
  ])('%s is named, costs only %j and is left as it is', (file, sections) => {
    writeOrdinaryState(now);
    const sound = look();
    writeFiles(stateRoot(), { [file]: '{"torn' });
    const before = snapshot();

    const dashboard = look();

    const changed = Object.keys(sound).filter((key) => JSON.stringify(sound[key]) !== JSON.stringify(dashboard[key]));
    expect(changed).toEqual([...sections, 'damaged']);
    expect(renderTerminal(dashboard, false)).toContain(`Damaged  ${file}`);
    expect(snapshot()).toEqual(before);
  });
});

describe('the terminal', () => {
  test('outside text stays within 80 columns, on its own line, and drives nothing', () => {
    writeOrdinaryState(now);
    const sample = look();
    const pieces = [
      '\u001B[2J',
      '\u009B',
      '\r',
      '\n',
      '\u202E',
      '\t',
      ' ',
      '界'.repeat(30),
      '🚀',
      'word '.repeat(9),
      'x'.repeat(90),
    ];
    const hostile = fc.array(fc.constantFrom(...pieces)).map((all) => all.join(''));
    const outside = ['title', 'reason', 'rule', 'repo', 'state', 'node'];

    const staysText = (text) => {
      const dashboard = JSON.parse(JSON.stringify(sample), (key, value) =>
        outside.includes(key) ? `${text}\nForged` : value,
      );
      for (const line of renderTerminal(dashboard, false).split('\n')) {
        expect(line).not.toMatch(/[\p{Cc}\p{Cf}]|^Forged/u);
        // A command is kept whole, so that it can be pasted.
        if (line.includes('bin/superhuman')) continue;
        expect(line.replace(/[界🚀]/gu, 'xx').length).toBeLessThanOrEqual(80);
      }
    };
    holds(fc.property(hostile, staysText), 40);
  });

  test('a long list says how much of it is left out', () => {
    for (let number = 0; number < 13; number++) plantRun(`run-${number}`, parked('maintainer'));
    expect(renderTerminal(look(), false)).toContain('and 3 more');
  });

  test('a pipe gets no colour', async () => {
    writeOrdinaryState(new Date());
    const { stdout } = await superhuman(['dashboard']);
    expect(stdout).toMatch(/^Needs you/);
    expect(stripVTControlCharacters(stdout)).toBe(stdout);
  });

  const hasScript = /util-linux/.test(spawnSync('script', ['--version']).stdout);

  test.skipIf(!hasScript)("a terminal gets colour unless NO_COLOR is set (needs util-linux's script)", async () => {
    const inTerminal = async (env) => {
      const options = { env: { TERM: 'xterm-256color', CI: undefined, LAUNCHER, ...env }, stdin: 'ignore' };
      return (await execa('script', ['-qc', '"$LAUNCHER" dashboard', '/dev/null'], options)).stdout;
    };
    expect(await inTerminal({})).toContain('\u001B[1m');
    expect(await inTerminal({ NO_COLOR: '1' })).toMatch(/^No contributions yet/);
  });
});

test('the slash command may run the dashboard and nothing else', () => {
  const command = readPluginFile('commands/contribution-dashboard.md');
  expect(command).toMatch(/^allowed-tools: Bash\(superhuman dashboard:\*\)$/m);
});
