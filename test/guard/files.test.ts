import { symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { runFilePath } from '../../scripts/state/run-files.ts';
import { tempDir, writeFiles } from '../support/files.ts';
import { decision, exceptions, inState, RUN, storeRun } from './hook.ts';

const read = (file_path) => decision('Read', { file_path });
const write = (file_path, event = {}) => decision('Write', { file_path, content: '' }, event);

test("a run's checkout, papers and logs can be read and searched without a prompt", async () => {
  const checkout = storeRun();
  expect(await read(join(checkout, 'src/index.js'))).toBe('allow');
  expect(await read(runFilePath(RUN, 'brief.md'))).toBe('allow');
  expect(await read(inState('runs', RUN, 'logs/test.log'))).toBe('allow');
  expect(await decision('Grep', { pattern: 'a', path: checkout })).toBe('allow');
  expect(await decision('Glob', { pattern: 'src/**/*.{js,ts}', path: checkout })).toBe('allow');
  expect(await decision('Glob', { pattern: `${checkout}/**/*.js` })).toBe('allow');
});

test('no other read is let through, even by way of the checkout', async () => {
  const checkout = storeRun();
  symlinkSync(tempDir({ secret: '' }), join(checkout, 'out'));
  const paths = [`${checkout}/out/secret`, `${checkout}/out/../x`, `${checkout}/.git/config`, inState('config.json')];
  for (const path of [...paths, inState('clones/no-run/x')]) expect(await read(path), path).toBe('none');
  for (const pattern of ['../../*', '/etc/*', '{a,/etc}/*']) {
    expect(await decision('Glob', { pattern, path: checkout }), pattern).toBe('none');
  }
});

test("an unfinished run's checkout can be edited, and an ended run's is the person's again", async () => {
  const checkout = storeRun();
  expect(await decision('Edit', { file_path: join(checkout, 'src/index.js') })).toBe('allow');
  expect(await write(join(checkout, 'new/folder/.gitignore'))).toBe('allow');
  expect(await write(join(checkout, 'a.js'), { permission_mode: 'plan' })).toBe('none');
  expect(await write(`${checkout}/src/../a.js`)).toBe('none');
  storeRun({ status: 'ended' });
  expect(await write(join(checkout, 'a.js'))).toBe('none');
});

test('a state root behind a link is the same state root', async () => {
  const link = join(tempDir(), 'link');
  storeRun();
  symlinkSync(inState(), link);
  const env = { SUPERHUMAN_HOME: link };
  for (const root of [link, inState()]) {
    expect(await write(join(root, 'clones', RUN, 'a.js'), { env })).toBe('allow');
    expect(await write(join(root, 'config.json'), { env })).toBe('deny');
  }
});

test('no write reaches .git or leaves the checkout by a link', async () => {
  const checkout = storeRun();
  const outside = tempDir();
  const links = { out: outside, dangling: join(outside, 'new'), hooks: '.git/hooks', settings: inState('config.json') };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(checkout, name));
  for (const path of ['.git/config', '.GIT/config', 'sub/.git', 'out/x', 'dangling', 'hooks/pre-push', 'settings']) {
    expect(await write(join(checkout, path)), path).toBe('deny');
  }
});

test("state files and the person's drafts cannot be written, and their namesakes elsewhere can", async () => {
  const checkout = storeRun();
  const paths = [
    inState('config.json'),
    inState('permits/x'),
    runFilePath(RUN, 'draft.md'),
    `${checkout}/../../global/x`,
  ];
  for (const path of paths) expect(await write(path), path).toBe('deny');
  expect(await write(join(tempDir(), 'config.json'))).toBe('none');
  expect(await write(`${inState()}-notes/config.json`)).toBe('none');
});

test('nor can a shell command write them', async () => {
  const checkout = storeRun();
  const config = inState('config.json');
  const env = { HOME: dirname(inState()) };
  const writes = [
    `echo '{}' > ${config}`,
    'echo x >>"$SUPERHUMAN_HOME/config.json"',
    "cat <<'END' > ~/home/config.json\n{}\nEND",
    `true | sudo tee -a ${config}`,
    `sed -i.bak s/ask/auto/ ${config}`,
    `cp x ${config}`,
    `cd ${inState('global')} && rm repo_blocklist.json`,
    `sh -c 'touch ${checkout}/.git/hooks/pre-push'`,
  ];
  expect(await exceptions('deny', writes, { env })).toEqual([]);
  const others = [`cat ${config} 2>&1`, `cp ${config} x`, `sed s/a/b/ ${config}`];
  expect(await exceptions('none', others)).toEqual([]);
});

test('a damaged record earns its checkout nothing', async () => {
  const checkout = storeRun();
  writeFiles(inState('runs', RUN), { 'run.json': '{"id":' });
  expect(await write(join(checkout, 'a.js'))).toBe('none');
});
