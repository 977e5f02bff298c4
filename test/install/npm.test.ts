import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { launched } from '../../playground/demo/players.ts';
import { tempDir } from '../support/files.ts';
import { sample } from '../support/run.ts';
import { freshClone } from './support.ts';

const npm = (cwd, ...args) => execa('npm', [...args, '--prefer-offline', '--no-audit', '--no-fund'], { cwd });

async function expectContribution(launcher) {
  const { players, playTo, ourPullRequests } = await sample();
  players.product = launched(launcher);
  await players.approve(await playTo());
  expect(ourPullRequests()).toMatchObject([{ state: 'OPEN', isDraft: false }]);
  return players;
}

test('the packed tarball, installed globally, opens a pull request and cleans up after it', async () => {
  const clone = freshClone();
  const prefix = join(tempDir(), 'global packages');
  const { stdout: tarball } = await npm(clone, 'pack', '--silent');

  await npm(clone, 'install', '--global', '--prefix', prefix, `./${tarball}`);

  const installed = join(prefix, 'lib/node_modules/superhuman');
  expect(['test', 'playground', 'node_modules/vitest'].filter((part) => existsSync(join(installed, part)))).toEqual([]);
  // npm's link is started as a shell would, and the guard's sieve must have kept its mode.
  expect((await execa(join(prefix, 'bin/superhuman'), ['--help'])).stdout).toContain('doctor');
  await execa(join(installed, 'hooks/sieve'), { input: '{}' });
  const players = await expectContribution(join(prefix, 'bin/superhuman'));

  // What a real run pushed is known to be safe, so its clone can go.
  const { checkout } = await players.call(['abort']);
  await execa(join(prefix, 'bin/superhuman'), ['clean']);
  expect(existsSync(checkout)).toBe(false);
});

test('installed into a project from a git URL, with its packages beside it, it opens a pull request', async () => {
  const project = tempDir({ 'package.json': '{}' });

  await npm(project, 'install', '--ignore-scripts', `git+${pathToFileURL(freshClone())}`);

  await expectContribution(join(project, 'node_modules/.bin/superhuman'));
  expect(existsSync(join(project, 'node_modules/superhuman/node_modules/esbuild'))).toBe(false);
});
