import { appendFileSync, existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test, vi } from 'vitest';
import { toFailure } from '../../scripts/lib/errors.ts';
import { checkState } from '../../scripts/state/check.ts';
import { DRAFT_NAME } from '../../scripts/state/disk.ts';
import { repoDir, stateRoot } from '../../scripts/state/paths.ts';
import { SCORER } from '../../scripts/state/roles.ts';
import { appendAll, appendState, readState, statePath, updateState, writeState } from '../../scripts/state/state.ts';
import { LAUNCHER, superhuman } from '../support/cli.ts';
import { tempDir } from '../support/files.ts';
import { failureOf, lines, now, onDisk, outcome, plant, profile, repo, score } from './fixtures.ts';

const profiler = { role: 'repo-profiler', repo };
const LOG = 'merge_outcomes.jsonl';
const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);

describe('writing', () => {
  test('folders are 0700 and files 0600, whatever the umask', async () => {
    const script = `umask 0; "$0" block a/b && echo oops | "$0" state append mistakes.md --repo a/b`;
    await execa('sh', ['-c', script, LAUNCHER]);

    const paths = ['', ...readdirSync(stateRoot(), { recursive: true })];
    const modes = paths.map((path) => statSync(join(stateRoot(), path)).mode.toString(8));
    expect(new Set(modes)).toEqual(new Set(['40700', '100600']));
  });

  test('an invalid value is refused and the old file stays', () => {
    writeState('repo_profile.json', profile, profiler);
    const failure = failureOf(() => writeState('repo_profile.json', { ...profile, sampled_prs: [NaN] }, profiler));

    expect(failure).toMatchObject({ kind: 'bad-input', reason: expect.stringContaining('sampled_prs[0]') });
    expect(readState('repo_profile.json', { repo })).toEqual(profile);
  });

  test('one invalid entry keeps all of a batch out of a log', () => {
    const batch = [outcome('merged', 1), outcome('won', 1)];
    expect(failureOf(() => appendAll(LOG, batch, { role: SCORER })).kind).toBe('bad-input');
    expect(readState(LOG)).toEqual([]);
  });

  test('a wrong role, a rewrite of a log and an append to a document are refused', () => {
    const attempts = [
      () => writeState('repo_profile.json', profile, { role: 'builder', repo }),
      () => appendState(LOG, outcome('merged', 1), { role: 'planner' }),
      () => writeState(LOG, [], { role: SCORER }),
      () => appendState('dossier.md', 'more', { role: 'lesson-distiller', repo }),
    ];
    expect(attempts.map((attempt) => failureOf(attempt).kind)).toEqual(Array(4).fill('refused'));
    expect(existsSync(stateRoot())).toBe(false);
  });

  test('a plan needs every section, and one inside a code block does not count', () => {
    const sections = ['Goal', 'Files to edit', 'Approach', 'Test strategy', 'Metadata'].map((title) => `## ${title}\n`);
    const write = (risks) => writeState('plan.md', [...sections, risks].join('\n'), { role: 'planner', repo });

    expect(failureOf(() => write('```\n## Risks\n```')).reason).toContain('"## Risks" is missing');
    write('## Risks\n');
    expect(readState('plan.md', { repo })).toContain('## Risks');
  });

  test('a file that the person linked from their dotfiles stays a link', () => {
    const real = join(tempDir({ 'config.json': '{}' }), 'config.json');
    writeState('repo_profile.json', profile, profiler);
    symlinkSync(real, statePath('config.json'));

    updateState('config.json', { role: 'user' }, () => ({ publish: 'ask' }));

    expect(lstatSync(statePath('config.json')).isSymbolicLink()).toBe(true);
    expect(readFileSync(real, 'utf8')).toContain('"ask"');
  });

  test('a check clears away the draft of a killed writer, but not that of a live one', () => {
    writeState('repo_profile.json', profile, profiler);
    const draft = join(repoDir(repo), DRAFT_NAME);
    appendFileSync(draft, '{"half');

    checkState(new Date());
    expect(existsSync(draft)).toBe(true);
    checkState(new Date(Date.now() + 120_000));
    expect(existsSync(draft)).toBe(false);
  });
});

describe('a disk without room', () => {
  test.skipIf(!existsSync('/dev/full'))('is named as the cause, and the old file stays', () => {
    writeState('repo_profile.json', profile, profiler);
    symlinkSync('/dev/full', join(repoDir(repo), DRAFT_NAME));

    const error = failureOf(() => writeState('repo_profile.json', { ...profile, language: 'Go' }, profiler));

    expect(toFailure(error).message).toMatch(/^Disk full writing shared state\. Free space/);
    expect(readState('repo_profile.json', { repo })).toEqual(profile);
    expect(readdirSync(repoDir(repo))).not.toContain(DRAFT_NAME);
  });

  test('takes none of an append that fits only in part', async () => {
    const args = ['state', 'append', LOG, '--as', 'scorer'];
    await superhuman(args, { input: lines([outcome('merged', 1)]) });
    const before = onDisk(LOG);
    const input = lines(Array.from({ length: 50 }, () => outcome('merged', 1)));

    const limited = await execa('sh', ['-c', 'ulimit -f 2; exec "$@"', 'sh', LAUNCHER, ...args], {
      input,
      reject: false,
    });

    expect(limited).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('EFBIG') });
    expect(onDisk(LOG)).toBe(before);
  });
});

describe('reading what is damaged', () => {
  test('a line torn in the middle of a character costs that line only', () => {
    const [first, last] = [outcome('merged', 2), outcome('merged', 1)];
    plant(LOG, Buffer.from(`${lines([first])}{"reason":"é`).subarray(0, -1));

    appendState(LOG, last, { role: SCORER });

    expect(readState(LOG)).toEqual([first, last]);
    expect(stderr).toHaveBeenLastCalledWith(expect.stringContaining('line 2'));
  });

  test('a bad line deep in a long log is named by its number', () => {
    const rows = lines(Array.from({ length: 1000 }, () => outcome('merged', 1, { reason: 'très bien…' })));
    plant(LOG, `${rows}\n{\n${rows}`);

    expect(readState(LOG).filter(({ reason }) => reason === 'très bien…')).toHaveLength(2000);
    expect(stderr).toHaveBeenLastCalledWith(expect.stringContaining('line 1002:'));
  });

  test('a derived file is set aside, to be made again', () => {
    const path = plant('repo_profile.json', '{"repo": "acme/widget"}');

    expect(readState('repo_profile.json', { repo })).toBeUndefined();
    expect(readFileSync(`${path}.invalid`, 'utf8')).toBe('{"repo": "acme/widget"}');
  });

  test('rewriting a store of cards keeps a copy of the lines that it could not read', () => {
    const path = plant('lessons.jsonl', '{"id": "fix me"}\n');
    updateState('lessons.jsonl', { role: 'lesson-distiller', repo }, (cards) => cards);
    expect(readFileSync(`${path}.invalid`, 'utf8')).toContain('fix me');
  });

  test('a check names every fault and moves nothing', async () => {
    const paths = [
      plant('repo_blocklist.json', { blocked: [{ repo: 'widget' }] }),
      plant(LOG, `${lines([outcome('merged', 1)])}{`),
      plant('repo_profile.json', '[]'),
    ];
    plant('dossier.md', 'Sound.');

    const { exitCode, json } = await superhuman(['state', 'check', '--json']);

    expect({ exitCode, checked: json.checked }).toEqual({ exitCode: 2, checked: 4 });
    expect(json.invalid.map(({ path }) => path)).toEqual(paths);
    expect(paths.every(existsSync)).toBe(true);
  });
});

describe('files that an earlier tool wrote', () => {
  test('extra fields survive an update', () => {
    plant('repo_profile.json', { ...profile, notes: { by: 'hand' } });
    updateState('repo_profile.json', profiler, (stored) => ({ ...stored, language: 'Go' }));
    expect(readState('repo_profile.json', { repo })).toMatchObject({ language: 'Go', notes: { by: 'hand' } });
  });

  test('a null in an optional field reads as left out', () => {
    plant('repo_profile.json', { ...profile, dco_required: null, lint_commands: null, closes_syntax: null });
    expect(readState('repo_profile.json', { repo })).toEqual({ ...profile, closes_syntax: null });
  });

  test('a null in a required field is still a fault', () => {
    plant('repo_profile.json', { ...profile, default_branch: null });
    expect(checkState(now).invalid[0].faults).toEqual(['default_branch must be string']);
  });

  test('a contribution with no issue yet and notes of either shape is valid', () => {
    const scores = [
      { ...score(1), notes: 'fine', caps_applied: null },
      { ...score(2), notes: { docs: 'thin' } },
    ];
    const begun = { repo, issue_number: null, branch: null, iteration: 0, lock_holder: 'opensource-contributor' };
    plant('current_contribution.json', { ...begun, pr_url: null, scores });
    expect(readState('current_contribution.json', { repo }).scores).toHaveLength(2);
  });

  test('the old words for outcomes read as the new, through CRLF and a byte order mark', () => {
    plant(LOG, `\uFEFF${lines([outcome('rejected', 2), outcome('stale', 1)]).replaceAll('\n', '\r\n')}`);
    expect(readState(LOG).map((row) => row.outcome)).toEqual(['closed_no_merge', 'abandoned']);
  });
});
