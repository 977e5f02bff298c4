import fc from 'fast-check';
import { expect, test } from 'vitest';
import { installsAsItRuns } from '../../scripts/exec/command.ts';
import { gate, parseCommand } from '../../scripts/exec/gate/gate.ts';
import { commandLine } from '../../scripts/lib/terminal.ts';
import { readAllowlist } from '../../scripts/state/allowlist.ts';
import { holds } from '../support/property.ts';

const judge = (command) => gate(command, readAllowlist());

test.each([
  ['npm test && node other.js', 'chains'],
  ['npm test; node other.js', 'chains'],
  ['npm test | tee log', 'chains'],
  ['npm test & node other.js', 'chains'],
  ['npm test\nnode other.js', 'chains'],
  ['npm test $(id)', 'substitutes'],
  ['npm test `id`', 'substitutes'],
  ['npm test "$HOME"', 'substitutes'],
  ['npm test > log', 'redirects'],
  ['node < script.js', 'redirects'],
  ["npm test 'open", 'unclosed'],
  ['git -c core.pager=less log', 'any program'],
  ['git -C . -ccore.pager=less log', 'any program'],
  ['git push origin main', 'only read'],
  ['git reset --hard', 'only read'],
  ['npx git push', 'only read'],
  ['npm publish', 'publishes'],
  ['npm --tag next publish', 'publishes'],
  ['npm run release', 'publishes'],
  ['uv run twine upload dist', 'publishes'],
  ['sudo make install', 'another user'],
  ['bash -c "npm test"', 'not among'],
  ['npx sh script', 'not among'],
  ['../elsewhere/node script.js', 'not among'],
  ['PATH=. npm test', 'Setting PATH'],
  ['LD_PRELOAD=x.so npm test', 'Setting LD_PRELOAD'],
  ['', 'no program'],
])('refuses %j', (command, reason) => {
  expect(judge(command)).toEqual({ ok: false, reason: expect.stringContaining(reason) });
});

test.each([
  ["go test -run 'TestA|TestB' ./...", ['go', 'test', '-run', 'TestA|TestB', './...']],
  ['npx jest -t "adds (a|b)$"', ['npx', 'jest', '-t', 'adds (a|b)$']],
  ['pytest "tests/test_a.py::test_b[x > 1]"', ['pytest', 'tests/test_a.py::test_b[x > 1]']],
  ['pytest -k publish', ['pytest', '-k', 'publish']],
  ['node_modules/.bin/mocha test/a.js', ['node_modules/.bin/mocha', 'test/a.js']],
  ['python3.12 -m pytest \\\r\n  -q', ['python3.12', '-m', 'pytest', '-q']],
  ['TZ=UTC npm test', ['npm', 'test']],
  ['git log -3', ['git', 'log', '-3']],
])('passes %j', (command, argv) => {
  expect(judge(command)).toMatchObject({ ok: true, argv });
});

test("obeys the person's denied patterns", () => {
  const allowlist = { allowed_binaries: ['npm'], denied_patterns: ['run e2e'] };
  expect([gate('npm run e2e', allowlist).ok, gate('npm run unit', allowlist).ok]).toEqual([false, true]);
});

test('reads any quoted argv back word for word', () => {
  holds(
    fc.property(fc.array(fc.string(), { maxLength: 5 }), (args) => {
      expect(parseCommand(commandLine(['node', ...args])).argv).toEqual(['node', ...args]);
    }),
  );
});

test.each([
  ['tox -e py', true],
  ['python -m tox', true],
  ['uv run pytest', true],
  ['npm ci', true],
  ['npx prettier@3 --check .', true],
  ['npx jest', false],
  ['npm test', false],
  ['python -m pytest -k install', false],
  ['python -m pytest -k uv', false],
  ['npx jest test/pip', false],
  ['cargo test', false],
])('%s gets the network: %s', (command, expected) => {
  expect(installsAsItRuns(command.split(' '))).toBe(expected);
});
