import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { installsAsItRuns } from '../../scripts/exec/command.ts';
import { gate } from '../../scripts/exec/gate/gate.ts';
import { argvOf, readLine } from '../../scripts/exec/shell/line.ts';
import { commandLine } from '../../scripts/lib/terminal.ts';
import { readAllowlist } from '../../scripts/state/allowlist.ts';
import { tempDir } from '../support/files.ts';
import { holds } from '../support/property.ts';

const judge = (command) => gate(command, readAllowlist());

test.each([
  ['npm test && curl x', 'curl is not among'],
  ['npm test | ssh a; wget b & scp c', 'ssh, wget and scp are not among'],
  ['npm test "$(curl x)"', 'not among'],
  ['npm test `echo \\`curl x\\``', 'not among'],
  ['cat <(curl x)', 'not among'],
  ['cat <<END\n$(curl x)\nEND', 'not among'],
  ['for a in b; do curl $a; done', 'not among'],
  ['f() { curl x; }; f', 'not among'],
  ['ls | xargs -n 1 -I {} curl {}', 'curl is not among'],
  ['find . -exec ls {} + -exec curl {} \\;', 'curl is not among'],
  ['env -u A B=1 timeout -s KILL 5 curl x', 'curl is not among'],
  ['eval "curl x"', 'not among'],
  ['bash -ec "curl x"', 'curl is not among'],
  ['echo curl x | bash', 'bash is not among'],
  ['/usr/bin/env curl x', 'curl is not among'],
  ['. ./script.sh', 'not among'],
  ['$(which curl) x', 'spell it out'],
  ['$TOOLS/$NAME x', 'spell it out'],
  ['$HOME/bin/curl x', 'not among'],
  ['$HOME/bin/npm publish', 'publishes'],
  ['npm pub*', 'spell it out'],
  ['A=publish; npm $A', 'publishes'],
  ['npm test && git push', 'git push'],
  ['export PATH=.; npm test', 'Setting PATH'],
  ['env PATH=. npm test', 'Setting PATH'],
  [`${'env '.repeat(9)}ls`, 'nests'],
  ["npm test 'open", 'unterminated'],
  ['git -c core.pager=less log', 'any program'],
  ['git -C . -ccore.pager=less log', 'any program'],
  ['git commit -m x', 'only read'],
  ['git reset --hard', 'only read'],
  ['npx git stash', 'only read'],
  ['git branch -D main', 'only read'],
  ['git tag v1', 'only read'],
  ['git tag -a v1', 'only read'],
  ['git stash', 'only read'],
  ['git remote add a b', 'only read'],
  ['git config user.name A', 'only read'],
  ['git symbolic-ref HEAD refs/heads/a', 'only read'],
  ['git reflog expire --all', 'only read'],
  ['npm unpublish', 'publishes'],
  ['npm --tag next publish', 'publishes'],
  ['npm run release', 'publishes'],
  ['uv run twine upload dist', 'publishes'],
  ['sudo make install', 'another user'],
  ['bash script.sh', 'not among'],
  ['npx sh script', 'not among'],
  ['../elsewhere/node script.js', 'not among'],
  ['PATH=. npm test', 'Setting PATH'],
  ['LD_PRELOAD=x.so npm test', 'Setting LD_PRELOAD'],
  ['', 'no program'],
])('refuses %j', (command, reason) => {
  expect(judge(command)).toMatchObject({ ok: false, reason: expect.stringContaining(reason) });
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
  ['git branch -a', ['git', 'branch', '-a']],
])('passes %j', (command, argv) => {
  expect(judge(command).commands.map(argvOf)).toEqual([argv]);
});

test.each([
  ['git grep -n x -- "*.js" 2>&1 | sort | head -5', false],
  ['cd src && for f in *.js; do sed -n 1,5p "$f" 2>/dev/null; done', false],
  ['find . -name "*.js" | xargs grep -l x', false],
  ['bash -c "ls -la"', false],
  ['git stash list; git tag -l "v*"; git tag --contains HEAD; git branch -r --merged main; git remote -v', false],
  ['git config user.name; git config --list; git reflog -3; git symbolic-ref --short HEAD; git worktree list', false],
  ['$VIRTUAL_ENV/bin/python -m pytest', true],
  ['PY="$VIRTUAL_ENV/bin/python"; $PY -m pytest', true],
  ['"$JAVA_HOME"/bin/java A && $(go env GOROOT)/bin/gofmt . && ~/.local/bin/uv run a && /usr/local/bin/node a', true],
  ['sed -i s/a/b/ x', true],
  ['find . -name "*.orig" -delete', true],
  ['find . -exec rm {} +', true],
  ['{ ls; } > list', true],
  ['mv a b && rm -rf /tmp/x', true],
  ['env TZ=UTC npm test 2>&1 | tail', true],
  ['source .venv/bin/activate && /usr/bin/env /a/b/node_modules/.bin/jest', true],
  ["node - <<'END'\n$(curl x)\nEND", true],
])('passes %j, which may write: %s', (command, mayWrite) => {
  expect(judge(command)).toMatchObject({ ok: true, mayWrite });
});

test('names every program that the allowlist lacks, in a reason of bounded size', () => {
  const programs = Array.from({ length: 2000 }, (_, index) => `build/tool-${index}`);
  const { unlisted, reason } = judge(programs.join(' && '));
  expect(unlisted).toEqual(programs);
  expect(reason.length).toBeLessThan(1000);
});

test("obeys the person's denied patterns", () => {
  const allowlist = { allowed_binaries: ['npm'], denied_patterns: ['run e2e'] };
  expect([gate('npm run e2e', allowlist).ok, gate('npm run unit', allowlist).ok]).toEqual([false, true]);
});

test('reads any quoted argv back word for word', () => {
  holds(
    fc.property(fc.array(fc.string(), { maxLength: 5 }), (args) => {
      expect(argvOf(readLine(commandLine(['node', ...args]), '/').commands[0])).toEqual(['node', ...args]);
    }),
  );
});

test('finds every program that bash starts', () => {
  const forms = ['@ && @', '@ | @', '@; @', '(@)', '{ @; }', 'if @; then @; fi', 'for i in 1; do @; done', '! @'];
  forms.push(
    ': "$( @ )"',
    'cat <( @ )',
    `: \${unset:-$( @ )}`,
    'v=$( @ )',
    'case a in a) @;; esac',
    'cat <<E\n$( @ )\nE\n:',
  );
  const { line } = fc.letrec((tie) => ({
    line: fc.oneof(
      { maxDepth: 3 },
      fc.nat(99).chain((id) => fc.constantFrom(`p${id} x`, `'p'${id}`, `A=1 \\p${id}`, `command p${id}`)),
      fc
        .tuple(fc.constantFrom(...forms), tie('line'), tie('line'))
        .map(([form, ...parts]) => form.replace(/@/g, () => parts.pop())),
      fc.tuple(fc.constantFrom('eval', 'bash -c'), tie('line')).map(commandLine),
    ),
  }));
  const lines = fc.sample(line, { seed: 20270102, numRuns: 120 }).filter((text) => !readLine(text, '/').faults[0]);
  const programs = tempDir();
  for (let id = 0; id < 100; id++) writeFileSync(join(programs, `p${id}`), `echo p${id} >&3`, { mode: 0o755 });
  const calls = lines.map((text) => `(${commandLine(['eval', text])}); echo - >&3`);
  const input = [`exec 3>&1 >&2; PATH=${programs}:$PATH`, ...calls].join('\n');
  const started = execFileSync('bash', { input, encoding: 'utf8', stdio: 'pipe' }).split('-\n');
  expect(lines.length).toBeGreaterThan(100);
  expect(started.join('').length).toBeGreaterThan(400);
  for (const [index, text] of lines.entries()) {
    expect(judge(text).unlisted, text).toEqual(expect.arrayContaining(started[index].match(/p\d+/g) ?? []));
  }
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
