import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join, relative } from 'node:path';
import { execa } from 'execa';
import { beforeEach, expect, test } from 'vitest';
import { withStashed } from '../../scripts/cli/io.ts';
import { plainCommand } from '../../scripts/guard/plain-command.ts';
import { unwrap } from '../../scripts/lib/delim.ts';
import { parseRepo } from '../../scripts/lib/repo.ts';
import { trustRepo } from '../../scripts/state/config.ts';
import { withCheckoutLock } from '../../scripts/state/run-lock.ts';
import { LAUNCHER } from '../support/cli.ts';
import { gitIn, tempDir, writeFiles } from '../support/files.ts';
import { decision, exceptions, RUN, ruling, storeRun } from './hook.ts';

let checkout: string;
let session: { cwd: string; env: Record<string, string> };

beforeEach(() => {
  const home = tempDir({ 'work/notes.md': '' });
  process.env.SUPERHUMAN_HOME = join(home, '.superhuman');
  checkout = storeRun();
  session = { cwd: join(home, 'work'), env: { HOME: home } };
  symlinkSync(checkout, join(session.cwd, 'link'));
});

/** The arguments of the one `superhuman run` that the line has become. */
async function confined(command, event = {}) {
  const { permissionDecision, updatedInput } = await ruling('Bash', { command }, { ...session, ...event });
  const [program, ...words] = plainCommand(updatedInput?.command ?? '')?.words ?? [];
  const [verb, ...args] = withStashed(words);
  expect([program, verb], command).toEqual(['superhuman', 'run']);
  return { permissionDecision, flags: args.slice(0, -2), line: args.at(-1) };
}

test('every spelling of the way into a checkout lands in its sandbox, as a path that works there', async () => {
  const below = `.superhuman/clones/${RUN}`;
  const ways = [checkout, `~/${below}`, `$HOME/${below}`, `"\${HOME}/${below}"`, `"$SUPERHUMAN_HOME"/clones/${RUN}`];
  ways.push(relative(session.cwd, checkout), 'link', join(session.cwd, 'link'));
  const forms = [
    'cd @ && npm test',
    'pushd @; npm test',
    '(cd @ && npm test) 2>&1 | tail',
    'npm --prefix @ test',
    'npm --prefix=@ test',
    'make -C @',
    'node @/src/index.js',
    'node < @/src/index.js',
    '@/bin/tool',
    'env -C @ npm test',
    'D=@; cd "$D" && npm test',
    'for f in @/src/*.js; do node "$f"; done',
    'echo "$(cd @ && npm test)"',
    "sh -c 'cd @ && npm test'",
    "bash <<'END'\ncd @\nnpm test\nEND",
  ];
  for (const way of ways) {
    for (const form of forms) {
      expect(await confined(form.replace('@', way))).toEqual({
        permissionDecision: 'allow',
        flags: ['--run', RUN, '--outside'],
        line: form.replace('@', checkout),
      });
    }
  }
});

test('so does a line that starts there, gets there by steps or a pattern, or names it in code', async () => {
  expect(await confined('npm test', { cwd: join(checkout, 'src') })).toMatchObject({
    flags: ['--run', RUN, '--cwd', 'src'],
    line: 'npm test',
  });
  expect((await confined('npm test', { cwd: join(session.cwd, 'link') })).flags).toEqual(['--run', RUN]);
  await confined(`cd ~ && cd .superhuman && cd clones/${RUN} && npm test`);
  await confined('cd ~/.superhuman/clones/wid* && npm test');
  await confined('find ~/.superhuman/clones -name package.json -execdir npm test \\;');
  await confined(`node -e "require('${checkout}')"`);
  await confined(`~/.superhuman/caches/acme+widget/runs/${RUN}/venv/bin/pytest`);
  await confined(`NODE_PATH=/usr/lib:${checkout} node -r src`);
  await confined(`python3 - <<'END'\nimport sys; sys.path.append("${checkout}")\nEND`);
  const piped = `superhuman run --run ${RUN} -- grep -n "a b" src/*.js 2>&1 | tail -3`;
  expect(await confined(piped)).toMatchObject({ flags: ['--run', RUN], line: "grep -n 'a b' src/*.js 2>&1 | tail -3" });
});

test('it does so in every permission mode, and overrides none that asks', async () => {
  const decisionIn = async (permission_mode) =>
    (await confined(`cd ${checkout} && npm test`, { permission_mode })).permissionDecision;
  for (const mode of ['default', 'acceptEdits', 'auto', 'dontAsk', 'bypassPermissions']) {
    expect(await decisionIn(mode)).toBe('allow');
  }
  expect(await decisionIn('plan')).toBeUndefined();
});

test('a line that cannot be moved is denied, and other work is left alone', async () => {
  const other = storeRun({ id: 'other-1' });
  const ended = storeRun({ id: 'ended-1', status: 'ended' });
  writeFiles(session.cwd, { 'repro.js': `require('${checkout}');`, 'mine.js': '' });
  const stuck = [`node ${checkout}/a.js ${other}`, `cd ${checkout} && npm test && superhuman next`, 'node repro.js'];
  stuck.push('cd "$(superhuman next --json | jq -r .checkout)" && npm test');
  stuck.push(`superhuman next; git -C ${checkout}/src status`);
  stuck.push('~/.superhuman/caches/acme+widget/home/.local/bin/tool');
  expect(await exceptions('deny', stuck, session)).toEqual([]);
  expect(await decision('Monitor', { command: 'cd link && npm test' }, session)).toBe('deny');
  const unrelated = ['npm test', 'node mine.js', `git commit -m "See ${checkout}"`, `rm -rf ${ended}`, 'cat repro.js'];
  for (const command of unrelated) expect(await ruling('Bash', { command }, session)).toEqual({});
  await confined(`cd ${ended} && npm test`);
});

test("the model's habits work there, and reading does not wait for the checkout", async () => {
  gitIn(checkout, 'init', '--quiet');
  trustRepo(parseRepo('acme/widget'));
  const env = { GH_TOKEN: 'unused', PATH: `${dirname(LAUNCHER)}${delimiter}${process.env.PATH}` };
  const start = async (command) => {
    const { updatedInput } = await ruling('Bash', { command }, session);
    return { running: execa('bash', ['-c', updatedInput.command], { cwd: session.cwd, env, reject: false }) };
  };
  const rename = `cd link && mv src/index.js "src/it's.js" && env A=1 node -p process.env.A 2>&1 | sed s/1/one/; ls src/*`;

  const { running } = await withCheckoutLock({ run: RUN, progress() {} }, async () => {
    const renaming = await start(rename);
    await new Promise((resolve) => renaming.running.stderr.once('data', resolve));
    const long = await (await start(`ls ${checkout}/src && seq 100000`)).running;
    expect(long.stdout.length).toBeLessThan(20_000);
    expect(long.stdout).toMatch(/\nindex\.js\n1\n2\n.*left out.*\n100000\n/s);
    return renaming;
  });

  expect(unwrap((await running).stdout)).toBe("one\nsrc/it's.js");
  const log = join(dirname(dirname(checkout)), 'runs', RUN, 'logs/001-ls.log');
  expect(readFileSync(log, 'utf8')).toContain('\n50000\n');
  expect(unwrap((await (await start(`grep -x 50000 ${log}`)).running).stdout)).toBe('50000');
  await (await start(`cd link && mv src/* /tmp/kept.js`)).running;
  expect(unwrap((await (await start('cd link && cat /tmp/kept.js')).running).stdout)).toBe('export {};');
  await (await start('cd link && cp /tmp/kept.js "$TMPDIR/copy.js"')).running;
  expect(unwrap((await (await start('cd link && cat $TMPDIR/copy.js')).running).stdout)).toBe('export {};');
  await (await start("cd link && cat > $TMPDIR/a.sh <<'END'\nls $TMPDIR\nEND")).running;
  expect(unwrap((await (await start("cd link && grep -F '$TMPDIR' $TMPDIR/a.sh")).running).stdout)).toBe('ls $TMPDIR');
  await (await start(`ls ${checkout} > list.txt`)).running;
  expect([existsSync(join(checkout, 'list.txt')), readdirSync(session.cwd)]).toEqual([false, ['link', 'notes.md']]);
});

test('probes may follow one another, or work in the checkout, and nothing else rides along', async () => {
  const probe = (text) => `superhuman probe --run ${RUN} <<'PROBE'\n${text}\nPROBE\n`;
  const rule = (command) => ruling('Bash', { command }, session);

  const { permissionDecision, updatedInput } = await rule(`cd ${checkout} && ls\n${probe('node a')}${probe('node b')}`);

  expect(permissionDecision).toBe('allow');
  const verbs = updatedInput.command.split('\n').map((line) => plainCommand(line).words.slice(0, 2).join(' '));
  expect(verbs).toEqual(['superhuman run', 'superhuman probe', 'superhuman probe']);
  for (const line of [`curl example.com\n${probe('ls')}`, `${probe('ls')}curl example.com\n${probe('ls')}`]) {
    expect((await rule(line))?.permissionDecision, line).not.toBe('allow');
  }
});
