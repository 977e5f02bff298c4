import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { readPluginFile } from '../../scripts/lib/plugin.ts';
import { REGISTRY } from '../../scripts/registry.ts';
import { compileGraph } from '../../scripts/runtime/compile.ts';
import { fact } from '../../scripts/runtime/fact.ts';
import { shippedGraphs } from '../../scripts/runtime/graph.ts';
import { brief, hook, pass } from '../../scripts/runtime/hook.ts';
import { superhuman } from '../support/cli.ts';

const note = fact('note');
const registry = {
  hooks: {
    plain: hook(() => pass()),
    fork: hook(() => pass('left'), { outcomes: ['done', 'left'] }),
    write: hook(() => pass(), { gives: [note] }),
    'write-or-leave': hook(() => pass(), { gives: [note], outcomes: ['done', 'left'] }),
    read: hook(() => pass(), { needs: [note] }),
    consume: hook(() => pass(), { needs: [note], drops: [note] }),
    'take-plan': hook(() => pass(), { answer: 'plan' }),
  },
  briefs: { plain: brief(() => false), noted: brief(() => false, { needs: [note] }) },
};
const code = (exit, on) => ({ actor: 'code', exit, on });
const agent = (rest) => ({
  actor: 'agent',
  contract: 'planner',
  brief: 'plain',
  answer: 'plan',
  exit: ['take-plan'],
  on: { done: 'end' },
  ...rest,
});
const END = { actor: 'code' };
const compile =
  (nodes, rest = {}) =>
  () =>
    compileGraph(
      { name: 'g', contract: 'builder', start: 'a', abort: 'end', nodes: { end: END, ...nodes }, ...rest },
      registry,
    );

test('a graph whose every outcome leads somewhere compiles', () => {
  const graph = compile({ a: { actor: 'code', exit: ['fork'], on: { done: 'end', left: 'a' } } })();
  expect([...graph.nodes.keys()]).toEqual(['end', 'a']);
});

test.each([
  ['a names the unknown hook nope', { a: { actor: 'code', exit: ['nope'], on: { done: 'end' } } }],
  ['a names the unknown hook constructor', { a: { actor: 'code', entry: ['constructor'], on: { done: 'end' } } }],
  ['a leads to the unknown node b', { a: { actor: 'code', on: { done: 'b' } } }],
  ['a has no edge for left', { a: { actor: 'code', exit: ['fork'], on: { done: 'end' } } }],
  ['a has an edge for right, which never happens', { a: { actor: 'code', on: { done: 'end', right: 'end' } } }],
  ['b is unreachable', { a: { actor: 'code', on: { done: 'end' } }, b: END }],
  ['a needs a contract, a brief and an answer', { a: { actor: 'agent', on: { done: 'end' } } }],
  ['which builder does not have', { a: { actor: 'code', contract: 'builder', part: 'Nope', on: { done: 'end' } } }],
  ['a is required', { a: { actor: 'human', required: true, on: { done: 'end', skipped: 'end' } } }],
  ['unknown key "exits"', { a: { actor: 'code', exits: ['plain'] } }],
  ['a can reach read without note', { a: code(['read', 'write'], { done: 'end' }) }],
  ['b can reach read without note', { a: code(['write-or-leave'], { done: 'b', left: 'b' }), b: code(['read']) }],
  ['b can reach consume without note', { a: code(['write'], { done: 'b' }), b: code(['consume'], { done: 'b' }) }],
  ['b can reach consume without', { a: code(['write'], { done: 'b' }), b: code(['consume', 'plain']) }],
  ['end can reach read without note', { a: code(['write'], { done: 'end' }), end: code(['read']) }],
  ['a can reach noted without note', { a: agent({ brief: 'noted', exit: ['write', 'take-plan'] }) }],
  ['b can reach read without', { a: code(['write'], { done: 'b', skipped: 'b' }), b: code(['read']) }],
  [
    'b can reach read',
    { a: agent({ exit: ['write', 'take-plan'], on: { done: 'b', exhausted: 'b' } }), b: code(['read']) },
  ],
  ['a takes score, but take-plan reads plan', { a: agent({ answer: 'score' }) }],
  ['a takes no answer, but take-plan reads plan', { a: code(['take-plan'], { done: 'end' }) }],
  ['a runs take-plan before there is an answer', { a: agent({ entry: ['take-plan'] }) }],
  ['a takes plan, which no hook reads', { a: agent({ exit: ['plain'] }) }],
  ["a asks for end, which is no later step of the model's", { a: agent({ also: { end: 'plain' } }) }],
  ['which is for another reader', { a: agent({ also: { b: 'plain' }, on: { done: 'b' } }), b: agent({ fresh: true }) }],
  ['also a key of its own answer', { a: agent({ also: { stop: 'plain' }, on: { done: 'stop' } }), stop: agent() }],
])('the compiler says: %s', (fault, nodes) => {
  expect(compile(nodes)).toThrow(fault);
});

test('a fact may come from the start, or by each path from a different hook', () => {
  expect(compile({ a: code(['read'], { done: 'end' }) }, { given: ['note'] })).not.toThrow();
  const nodes = { a: code(['write-or-leave'], { done: 'c', left: 'b' }), b: code(['write'], { done: 'c' }) };
  expect(compile({ ...nodes, c: code(['read']) })).not.toThrow();
});

test.each([
  ['build takes score, but', ({ build }) => Object.assign(build, { answer: 'score' })],
  ['approve can reach', ({ build }) => Object.assign(build.on, { stop: 'approve' })],
])('a mistake in the shipped graph is refused: %s', (fault, spoil) => {
  const source = parse(readPluginFile('graphs/oss-contribution.yaml'), { merge: true });
  spoil(source.nodes);
  expect(() => compileGraph(source, REGISTRY)).toThrow(fault);
});

test('a skip set cannot hold a node that has no way round', () => {
  expect(compile({ a: { actor: 'code', on: { done: 'end' } } }, { skip_sets: { all: ['a'] } })).toThrow(
    'cannot be skipped',
  );
});

test.each(shippedGraphs())('graph show draws %s', async (name) => {
  const { nodes, edges } = (await superhuman(['graph', 'show', name, '--json'])).json;
  expect(nodes).toContainEqual({ id: expect.any(String), actor: 'human', required: true });
  const drawing = (await superhuman(['graph', 'show', name])).stdout.trim().split('\n');
  expect(drawing).toHaveLength(1 + nodes.length + edges.length);
});

test('a name cannot be a path to another graph', async () => {
  expect((await superhuman(['graph', 'show', '../graphs/oss-contribution'])).exitCode).toBe(2);
});

test('no path leads to publishing except through the approval', async () => {
  const { edges } = (await superhuman(['graph', 'show', 'oss-contribution', '--json'])).json;
  expect(edges.filter(({ to }) => to === 'publish')).toEqual([{ from: 'approve', to: 'publish', on: 'done' }]);
});
