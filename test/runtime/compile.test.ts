import { expect, test } from 'vitest';
import { compileGraph } from '../../scripts/runtime/compile.ts';
import { shippedGraphs } from '../../scripts/runtime/graph.ts';
import { hook, pass } from '../../scripts/runtime/hook.ts';
import { superhuman } from '../support/cli.ts';

const registry = { hooks: { plain: hook(() => pass()), fork: hook(() => pass('left'), 'done', 'left') }, briefs: {} };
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
])('the compiler says: %s', (fault, nodes) => {
  expect(compile(nodes)).toThrow(fault);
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
