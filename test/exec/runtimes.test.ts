import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { supplyRuntime } from '../../scripts/exec/runtimes.ts';
import { compareVersions, condaRanges, fits } from '../../scripts/exec/versions.ts';
import { runtimeNamed } from '../../scripts/languages/languages.ts';
import { superhuman } from '../support/cli.ts';
import { tempDir } from '../support/files.ts';
import { holds } from '../support/property.ts';
import { answers, sample } from '../support/run.ts';
import { pathWith } from '../support/workspace.ts';

const node = runtimeNamed('node');
const says = (text) => `#!/bin/sh\necho ${text}\n`;

afterEach(() => vi.unstubAllEnvs());

function programs(files) {
  const folder = tempDir(files);
  for (const path of Object.keys(files)) chmodSync(join(folder, path), 0o755);
  return folder;
}

test.each([
  ['node', '22.14.0', '22.13', true],
  ['node', '22.9.0', '22.13', false],
  ['node', '24.1.0', '22.13', false],
  ['node', '24.1.0', '>=22.13', true],
  ['python', '3.12.1', '3.11', false],
  ['python', '3.12.1', '3', true],
  ['cmake', '4.0.1', '3.20', true],
])('%s %s for %s: %s', (name, version, wanted, isFit) => {
  expect(fits(runtimeNamed(name), version, wanted)).toBe(isFit);
});

test('a version fits itself, and a lower bound exactly when it is not older', () => {
  const version = fc.array(fc.nat(30), { minLength: 1, maxLength: 4 }).map((numbers) => numbers.join('.'));
  holds(
    fc.property(version, version, (one, other) => {
      expect(fits(node, one, one)).toBe(true);
      expect(fits(node, one, `>=${other}`)).toBe(compareVersions(other, one) <= 0);
    }),
  );
});

test('a repo that pins another Node waits and names it, and then gets the one that a version manager has', async () => {
  const { players, playTo } = await sample({
    files: { '.nvmrc': 'v98.1\r\n' },
    script: { 'find-commands': answers({ test: 'npm test' }) },
  });
  const position = await playTo('find-commands');
  const path = process.env.PATH;
  vi.stubEnv('PATH', pathWith('git', 'node'));
  const waiting = await players.answer(position);
  expect(waiting.brief).toMatch(/needs Node 98\.1, found \d+\.[\s\S]*micromamba/);

  const nvm = programs({
    'versions/node/v98.2.0/bin/node': says('v98.2.0'),
    'versions/node/v99/bin/node': says('v99'),
  });
  vi.stubEnv('NVM_DIR', nvm).stubEnv('PATH', path);
  expect(await players.call(['next'])).toMatchObject({ node: 'plan' });
  expect((await superhuman(['run', '--', 'node', '--version'])).stdout).toContain('v98.2.0');
});

test('the install behind a shim is named, since the sandbox hides the settings by which a shim chooses', async () => {
  const mise = programs({
    'shims/node': says('v98.0.0'),
    'installs/node/98.0.0/bin/node': says('v98.0.0'),
    'installs/node/99.0.0/bin/node': says('v99.0.0'),
  });
  vi.stubEnv('MISE_DATA_DIR', mise).stubEnv('PATH', join(mise, 'shims'));
  expect((await supplyRuntime(node, '*', () => {})).install.bin).toBe(join(mise, 'installs/node/98.0.0/bin'));
});

test('a runtime that the machine lacks is installed once, by a stand-in for micromamba', async () => {
  const folder = programs({
    node: says('v98.3.0'),
    'bin/micromamba': '#!/bin/sh\necho "$9" >> "$0.log"; mkdir -p "$5/bin"; cp "$(dirname "$0")/../node" "$5/bin"\n',
  });
  vi.stubEnv('PATH', [join(folder, 'bin'), pathWith('mkdir', 'cp', 'dirname')].join(delimiter));
  for (const wanted of ['>=98.1', '98']) {
    expect((await supplyRuntime(node, wanted, () => {})).install.root).toMatch(/caches\/runtimes\/nodejs/);
  }
  expect(readFileSync(join(folder, 'bin/micromamba.log'), 'utf8')).toBe('nodejs>=98.1,<99.0a0\n');
  expect(condaRanges(node, '>=98.1').at(-1)).toBe('>=98.1');
});
