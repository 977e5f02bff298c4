import { expect, test } from 'vitest';
import { prose } from '../../scripts/lib/prose.ts';
import { briefOf } from '../../scripts/runtime/brief.ts';
import { compileGraph } from '../../scripts/runtime/compile.ts';
import { fact } from '../../scripts/runtime/fact.ts';
import { block, brief, hook, pass } from '../../scripts/runtime/hook.ts';
import { submitting } from '../../scripts/runtime/moves.ts';
import { advance, stepOf } from '../../scripts/runtime/walk.ts';

const agent = (rest) => ({
  actor: 'agent',
  contract: 'planner',
  brief: 'own',
  answer: 'dossier',
  exit: ['take'],
  ...rest,
});

/** Three steps of the model's, of which the first asks for all. A gate refuses "bad", and "again" starts over. */
async function threeSteps({ isThirdWanted = true } = {}) {
  const taken = [];
  const take = ({ node, answer }) => {
    if (answer.dossier === 'bad') return block(prose`Not that.`);
    taken.push(`${node.id} ${answer.dossier}`);
    return answer.dossier === 'again' ? pass('again') : pass();
  };
  const graph = compileGraph(
    {
      name: 'g',
      contract: 'builder',
      start: 'one',
      abort: 'end',
      nodes: {
        one: agent({ also: { two: 'second', three: 'third' }, on: { done: 'two', again: 'one' } }),
        two: agent({ on: { done: 'three', again: 'one' } }),
        three: agent({ on: { done: 'end', again: 'two' } }),
        end: { actor: 'code' },
      },
    },
    {
      hooks: { take: hook(take, { answer: 'dossier', outcomes: ['done', 'again'] }) },
      briefs: {
        own: brief(({ node }) => prose`All about ${node.id}.`),
        second: brief(() => prose`Then the second.`),
        third: brief(() => isThirdWanted && prose`Then the third.`),
      },
    },
  );
  const run = {
    id: 'r-1',
    repo: 'a/b',
    status: 'active',
    node: 'one',
    tries: 0,
    contracts_shown: [],
    skipped: [],
    facts: {},
  };
  const walk = { run, graph, now: () => new Date(0), save() {} };
  const walkOn = async () => {
    await advance(walk, { mayTakeLong: true });
    return run.status === 'ended' ? '' : String(await briefOf(stepOf(walk), { isNew: false }));
  };
  const submit = (answer) => {
    submitting({ text: JSON.stringify(answer) })(walk);
    return walkOn();
  };
  return { run, taken, submit, first: await walkOn() };
}

test('one brief asks for three answers, and one submission takes the run through all three gates', async () => {
  const { run, taken, submit, first } = await threeSteps();
  expect(first).toMatch(/All about one\.\s+Then the second\.\s+Then the third\..*"two"\?: \{.*"three"\?: \{/s);
  await submit({ dossier: 'a', two: { dossier: 'b' }, three: { dossier: 'c' } });
  expect(taken).toEqual(['one a', 'two b', 'three c']);
  expect(run.status).toBe('ended');
});

test('an early answer that its gate refuses is asked for again in full, and the one after it is kept', async () => {
  const { run, taken, submit } = await threeSteps();
  const refusal = await submit({ dossier: 'a', two: { dossier: 'bad' }, three: { dossier: 'c' } });
  expect(refusal).toMatch(/All about two\..*Not that\..*--node two.*"three" is kept/s);
  await submit({ dossier: 'b' });
  expect(taken).toEqual(['one a', 'two b', 'three c']);
  expect(run.status).toBe('ended');
});

test('a step that was left out is asked for in its own time, and a kept answer can be replaced', async () => {
  const { taken, submit } = await threeSteps();
  expect(await submit({ dossier: 'a', three: { dossier: 'old' } })).toContain('All about two.');
  await submit({ dossier: 'b', three: { dossier: 'new' } });
  expect(taken).toEqual(['one a', 'two b', 'three new']);
});

test('an answer that is malformed or was not asked for is refused before any gate runs', async () => {
  const { taken, submit, first } = await threeSteps({ isThirdWanted: false });
  expect(first).not.toContain('"three"');
  expect(await submit({ dossier: 'a', three: { dossier: 'c' } })).toContain('unknown key "three"');
  expect(await submit({ dossier: 'a', two: { dossier: 2 } })).toContain('In two, dossier must be string');
  expect(taken).toEqual([]);
});

test('an early answer serves one visit, and none outlives a return to the step that asked for it', async () => {
  const { run, taken, submit } = await threeSteps();
  await submit({ dossier: 'a', two: { dossier: 'again' }, three: { dossier: 'stale' } });
  await submit({ dossier: 'a', two: { dossier: 'b' } });
  expect(run.node).toBe('three');
  await submit({ dossier: 'again' });
  expect(run.node).toBe('two');
  expect(taken).toEqual(['one a', 'two again', 'one a', 'two b', 'three again']);
});

test('a damaged fact is named when it is read, and costs no other', () => {
  const run = { id: 'r-1', facts: { work: { branch: 7, baseRef: 'main' }, repairs: 2 } };
  expect(fact('repairs').of({ run })).toBe(2);
  expect(() => fact('work').find({ run })).toThrow('work.branch must be string');
});
