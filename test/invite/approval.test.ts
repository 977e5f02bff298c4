import { expect, test } from 'vitest';
import { INVITATION, JOIN_SCRIPT } from '../../playground/demo/join-script.ts';
import { driveToRest } from '../../scripts/runtime/driver.ts';
import { approving } from '../../scripts/runtime/moves.ts';
import { checkoutDir, stateRoot } from '../../scripts/state/paths.ts';
import { writeFiles } from '../support/files.ts';
import { invited, SHORT } from './support.ts';

test('an edit to any part of a long diff or to the proof, or a deletion, voids the approval', async () => {
  const { hub, thread, invite, tell, ours, run, delivered } = await invited({
    script: {
      implementation(context) {
        writeFiles(checkoutDir(run().id), { 'src/long.js': `// ${'word '.repeat(200)}end\n`.repeat(60) });
        return JOIN_SCRIPT.implementation(context);
      },
    },
  });
  const diffs = () => ours().filter(({ body }) => body.startsWith('<details><summary>The diff'));
  await invite();
  await tell(SHORT);
  expect(diffs()).toHaveLength(2);
  hub.edit(diffs()[0], { body: diffs()[0].body.replace('word', 'ward'), by: 'playground' });
  expect((await tell('Approved')).node).toBe('human-approval');
  expect(diffs()).toHaveLength(4);
  thread.comments.splice(thread.comments.indexOf(diffs()[3]), 1);
  expect((await tell('Approved')).node).toBe('human-approval');
  hub.edit(ours()[0], { body: ours()[0].body.replace('Proof', 'Forged'), by: 'playground' });
  expect((await tell('Approved')).node).toBe('human-approval');
  expect(ours()[0].body).not.toContain('Forged');
  expect(delivered()).toBeUndefined();
  expect((await tell('Approved')).node).toBe('complete');
});

test('a goal and feedback that we may not repeat reach the model, and are linked', async () => {
  const { thread, invite, tell, ours, briefs, delivered } = await invited();
  const [path, token] = [`${stateRoot()}/notes`, `ghp_${'aB3'.repeat(12)}`];
  await invite(`${INVITATION}, as in ${path}`);
  await tell('superhuman execute skip review-chain');
  await tell(`Changes requested: try ${token}`);
  expect(briefs.at(-1).brief).toContain(path);
  expect(ours()[0].body).toContain(thread.comments.at(-2).url);
  await tell('Approved');
  expect((await tell('Approved')).node).toBe('complete');
  const published = [...ours(), delivered()].map(({ body }) => body).join();
  expect([path, token].filter((text) => published.includes(text))).toEqual([]);
});

test('each rule that is added meanwhile makes the delivery wait for the operator', async () => {
  const { hub, repo, runtime, invite, tell, walk, run } = await invited();
  const publish = (...rules) => hub.push(repo, { files: { 'CONTRIBUTING.md': `${rules.join('\n\n')}\n` } });
  const approve = () => driveToRest(run().id, runtime, approving(run().question.digest)).then(walk);
  const cla = 'You must sign the Contributor License Agreement.';
  await invite();
  await tell(SHORT);
  publish(cla);
  expect((await tell('Approved')).question.summary).toContain(`CONTRIBUTING.md:1: ${cla}`);
  publish(cla, 'All commits must be signed off under the DCO.');
  await approve();
  expect(hub.writes()).not.toContain('git push');
  await approve();
  expect(run().node).toBe('complete');
});
