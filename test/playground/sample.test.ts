import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { SAMPLE_REPO, sampleFiles, seedSample } from '../../playground/seed.ts';
import { cloneRepo } from '../../scripts/git/clone.ts';
import { fetchRepo } from '../../scripts/github/repo.ts';
import { tempDir } from '../support/files.ts';
import { standIn } from '../support/github.ts';

test('the seeded sample has a history, passing tests and the bug that its issue reports', async () => {
  const hub = await standIn();
  const { issue } = seedSample(hub);
  const github = await hub.connect();
  const checkout = join(tempDir(), 'checkout');

  const facts = await fetchRepo(github, SAMPLE_REPO, issue.number);
  await cloneRepo(github.remote(SAMPLE_REPO), checkout);

  expect(facts).toMatchObject({ closedBecause: [], outsiderRecord: { merged: 2 }, issue: { state: 'open' } });
  for (const [path, text] of Object.entries(sampleFiles()))
    expect(readFileSync(join(checkout, path), 'utf8')).toBe(text);
  expect((await execa('node', ['--test'], { cwd: checkout })).stdout).toMatch(/pass 5/);
  const script = "import { format } from './src/index.js'; console.log(format(119600) + ',' + format(3599600))";
  expect((await execa('node', ['--input-type=module', '-e', script], { cwd: checkout })).stdout).toBe('1m 60s,59m 60s');
});
