import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { finding } from '../../playground/demo/script.ts';
import { changedSignatures } from '../../scripts/build/impact/signatures.ts';
import { describeChange } from '../../scripts/git/change.ts';
import { altersBehaviour } from '../../scripts/review/behaviour.ts';
import { probeId } from '../../scripts/review/probe.ts';
import { commitFiles, gitIn, tempRepo } from '../support/files.ts';
import { opened, previewOf, readings, SOURCE, says } from '../support/follow.ts';

test('comments, docs, tests and what the base brings do not alter behaviour, and a reverted file does', async () => {
  const repo = tempRepo({ 'a.py': 'x = 1\n', 'b.py': 'y = 1\n' });
  gitIn(repo, 'switch', '-qc', 'fix');
  commitFiles(repo, { 'a.py': 'x = 2\n' });
  const published = gitIn(repo, 'rev-parse', 'HEAD');
  const alters = async () => altersBehaviour(repo, await describeChange(repo, 'main'), published);

  commitFiles(repo, { 'a.py': '# Why.\nx = 2  # Two.\n', 'README.md': 'Two.\n', 'tests/test_a.py': 'pass\n' });
  gitIn(repo, 'switch', '-q', 'main');
  commitFiles(repo, { 'b.py': 'y = 2\n' });
  gitIn(repo, 'switch', '-q', 'fix');
  gitIn(repo, 'merge', '-q', '--no-edit', 'main');
  expect(await alters()).toBe(false);

  commitFiles(repo, { 'a.py': 'x = 1\n' });
  expect(await alters()).toBe(true);
});

test('a new optional parameter is audited only where the function is passed on', async () => {
  const repo = tempRepo({
    'a.js': 'export function pad(text) {}\n',
    'b.js': "import { pad } from './a.js';\npad('x');\n['x'].map(pad);\n",
  });
  gitIn(repo, 'switch', '-qc', 'fix');
  const auditedLines = async (parameters) => {
    commitFiles(repo, { 'a.js': `export function pad(${parameters}) {}\n` });
    const [{ calls }] = await changedSignatures(repo, await describeChange(repo, 'main'));
    return calls.map(({ line }) => line);
  };
  expect(await auditedLines('text, width = 2')).toEqual([3]);
  expect(await auditedLines('text, width')).toEqual([2, 3]);
});

test('a round that alters behaviour is reviewed, and a finding that is left open reaches the person', async () => {
  const { hub, pr, players, work } = await opened();
  hub.comment(pr, { body: 'Please write a week as 7d at most.' });
  const probe = `node -e "import('./${SOURCE}').then(({ format }) => process.exit(format(7e8) === format(8e8) ? 1 : 0))"`;
  const edit = { path: SOURCE, from: 'Math.round(milliseconds', to: 'Math.round(Math.min(milliseconds, 6048e5)' };
  const reviewing = await work(
    {
      classify: says(readings(['nit change', { wants: 'A cap of a week.' }])),
      address: says({ edits: [edit], answer: { subject: 'fix: cap at a week' } }),
      'review-round': says(
        {
          probe,
          answer: finding(SOURCE, 'bug', 'Eight days come out as seven.', 'No cap.', { probe: probeId(probe) }),
        },
        {
          answer: {
            ...finding('description', 'description', 'The cap is not mentioned.', 'Say so.'),
            rulings: [{ id: 1, reason: 'It was asked for.', state: 'closed' }],
          },
        },
      ),
      'apply-round': says({ answer: { declined: ['1: The maintainer asked for it.'] } }),
      reply: says({ answer: { replies: [{ to: 1, text: 'Done.' }] } }),
    },
    'review-round',
  );
  expect(readFileSync(/Read (\S+task-\S+)/.exec(reviewing.brief)[1], 'utf8')).toContain('A cap of a week.');
  expect(previewOf(await players.play(reviewing))).toMatch(
    /Disputed major finding.*Its probe still fails[\s\S]*Known limit: The cap is not mentioned[\s\S]*No subagent/,
  );
});

test('a request for a benchmark is answered from a recorded probe, and with no other figure', async () => {
  const { hub, pr, work } = await opened();
  hub.comment(pr, { body: 'How fast is it?' });
  const reply = (figure) => ({ replies: [{ to: 1, text: `A million calls take ${figure}.` }] });
  const refusals = [];
  const gate = await work({
    classify: says(readings('question reply')),
    reply: says({ probe: 'echo "$((400 + 12)) ms"', answer: reply('97 ms') }, (brief) => {
      refusals.push(brief);
      return { answer: reply('412 ms') };
    }),
  });
  expect(refusals).toEqual([expect.stringMatching(/No recorded probe[\s\S]*97 ms/)]);
  expect(previewOf(gate)).toContain('412 ms');
});

test('a recorded timing outlasts an edit to the docs', async () => {
  const { hub, pr, work } = await opened();
  hub.comment(pr, { body: 'Please say in the README how fast it is.' });
  const gate = await work({
    classify: says({ ...readings('nit change'), probe: 'echo "$((400 + 12)) ms"' }),
    address: says({
      edits: [{ path: 'README.md', from: '# timespan', to: '# timespan, fast' }],
      answer: { subject: 'docs: say that it is fast' },
    }),
    reply: says({ answer: { replies: [{ to: 1, text: 'A million calls take 412 ms.', claims: [] }] } }),
  });
  expect(previewOf(gate)).toContain('412 ms');
});
