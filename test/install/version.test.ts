import { expect, test } from 'vitest';
import { readPluginFile } from '../../scripts/lib/plugin.ts';

const read = (file) => JSON.parse(readPluginFile(file));

test('the version is the same wherever it is written', () => {
  const { version } = read('package.json');
  const lock = read('package-lock.json');

  expect({
    plugin: read('.claude-plugin/plugin.json').version,
    lock: [lock.version, lock.packages[''].version],
    changelog: /^## (\S+)/m.exec(readPluginFile('CHANGELOG.md'))[1],
  }).toEqual({ plugin: version, lock: [version, version], changelog: version });
});

test('every package is pinned, since the launcher installs again on finding any other version', () => {
  const { dependencies, devDependencies } = read('package.json');
  const ranges = Object.entries({ ...dependencies, ...devDependencies }).filter(
    ([, pin]) => !/^\d+\.\d+\.\d+$/.test(pin),
  );
  expect(ranges).toEqual([]);
});
