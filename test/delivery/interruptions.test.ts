// What can happen to a pull request in the middle of a round. The simulation's seeds led to these.
import { expect, test } from 'vitest';
import { filesOf } from '../invite/support.ts';
import { bodiesOf, opened, ROUNDING, readings, SOURCE, says } from '../support/follow.ts';

const ANSWER = 'It rounds before splitting.';
const ANSWERING = {
  classify: says(readings('question reply')),
  reply: says({ answer: { replies: [{ to: 1, text: ANSWER }] } }),
  distil: says({ answer: { lessons: [] } }),
};

test('a round outlasts the renaming of its base, and the closing and reopening of its pull request', async () => {
  const { hub, repo, pr, players, work, sync } = await opened();
  hub.comment(pr, { body: 'Why does this work?' });
  hub.inject({ on: 'git refs', meanwhile: () => hub.renameBranch(repo, 'main', 'trunk') });
  const gate = await work(ANSWERING);

  hub.close(pr);
  expect((await players.play(await players.approve(gate))).status).toBe('ended');
  hub.reopen(pr);
  expect((await sync()).items[0].turn).toBe('you');
  await players.approve(await work());

  expect(bodiesOf(pr.comments)).toEqual(['Why does this work?', ANSWER]);
});

test('a push that arrived unknown to us, and that a maintainer has undone, is not made again', async () => {
  const { hub, pr, players, work } = await opened();
  const before = pr.headRefOid;
  hub.comment(pr, { body: 'Say why.' });
  const gate = await work({
    classify: says(readings('nit change')),
    address: says({
      edits: [{ path: SOURCE, from: ROUNDING, to: `${ROUNDING} // Once.` }],
      answer: { subject: 'docs: why' },
    }),
    reply: says({ answer: { replies: [] } }),
  });
  let isDown = false;
  hub.inject({ on: () => isDown, times: 100, status: 502 });
  hub.inject({ on: 'git push', loseResponse: true, meanwhile: () => (isDown = true) });
  await expect(players.approve(gate)).rejects.toThrow('not available');
  isDown = false;
  expect(pr.headRefOid).not.toBe(before);

  hub.forcePush(pr.headRepository, { branch: pr.headRefName });

  expect([(await work()).waiting.on, pr.headRefOid]).toEqual(['maintainer', before]);
});

test('a commit that a round has just taken in, and that the base then drops, does not pass for ours', async () => {
  const { hub, repo, pr, work } = await opened();
  hub.push(repo, { files: { 'purged.txt': 'A secret.\n' } });
  hub.comment(pr, { body: 'Please rebase.' });
  await work({ classify: says(readings(['nit reply', { operations: [{ do: 'rebase' }] }])) }, 'reply');

  hub.forcePush(repo, {});

  expect((await work({ reply: says({ answer: { replies: [] } }) })).question.summary).toContain('base was rewritten');
});

test('a rebase that has to be made again still leaves out what the base has dropped', async () => {
  const { hub, repo, pr, players, work } = await opened();
  const files = filesOf(pr);
  hub.push(pr.headRepository, { branch: pr.headRefName, files: { 'theirs.txt': 'x\n' } });
  hub.forcePush(repo, {});
  hub.comment(pr, { body: 'Please rebase.' });
  const gate = await work({
    classify: says(readings(['nit reply', { operations: [{ do: 'rebase' }] }])),
    reply: says({ answer: { replies: [] } }),
  });

  hub.forcePush(pr.headRepository, { branch: pr.headRefName });
  await players.approve(await players.play(await players.approve(gate)));

  expect(filesOf(pr)).toEqual(files);
});
