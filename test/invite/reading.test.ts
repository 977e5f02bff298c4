import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { goalFault, goalIn } from '../../scripts/invite/comments/goal.ts';
import { commandIn } from '../../scripts/invite/comments/keywords.ts';
import { choiceIn, selectionIn } from '../../scripts/invite/comments/phases.ts';
import { consensusOf, stanceOf, waivedIn } from '../../scripts/invite/comments/stance.ts';
import { inline } from '../../scripts/invite/record-text.ts';
import { readConfig } from '../../scripts/state/config.ts';

const { keywords } = readConfig();

const UNSPOKEN = [
  (words) => `> ${words}`,
  (words) => `> Earlier:\n${words}`,
  (words) => `- > ${words}`,
  (words) => `\`\`\`\n${words}\n\`\`\``,
  (words) => `~~~text\r\n${words}`,
  (words) => `Like so:\n\n    ${words}`,
  (words) => `<!--\n\n${words}\n\n-->`,
  (words) => `<blockquote>\n\n${words}\n\n</blockquote>`,
  (words) => `<pre>${words}</pre>`,
  (words) => `~~${words}~~`,
  (words) => `The docs mention \`${words}\` somewhere`,
];

test.each(UNSPOKEN.map((wrap) => [wrap('…'), wrap]))('words inside %j are not said', (_, wrap) => {
  expect(commandIn(wrap('superhuman execute'), keywords)).toBeUndefined();
  expect(stanceOf(wrap('LGTM'))).toBeUndefined();
  expect(goalIn(wrap('Goal: x'), keywords)).toBeUndefined();
});

describe('a command', () => {
  test.each([
    ['superhuman contribute', 'contribute'],
    ['The-Loop   START', 'start'],
    ['/superhuman pause', 'pause'],
    ['@superhuman resume, please.', 'resume'],
    ['**superhuman stop**\r\n\r\nThanks', 'stop'],
    ['`superhuman execute`', 'execute'],
    ['Looks right. superhuman execute', 'execute'],
    ['superhuman stop\nthe-loop stop', 'stop'],
    ['superhuman pause and superhuman stop', 'ambiguous'],
    ["Don't run superhuman execute yet", undefined],
    ['When you are ready, type superhuman execute', undefined],
    ['superhuman execute?', undefined],
    ['superhuman started well', undefined],
    ['This is not what I asked for, superhuman stop', 'stop'],
    ['superhuman pause - what are you doing?', 'pause'],
    ['If it goes wrong, superhuman stop', undefined],
    ['No objections, superhuman execute', 'execute'],
    ['No need for superhuman contribute here', undefined],
    ['Maybe we should try superhuman contribute', undefined],
    ["superhuman execute didn't work", undefined],
    ['not-superhuman stop', undefined],
  ])('in %j is %s', (body, command) => {
    expect(commandIn(body, keywords)).toBe(command);
  });

  test('can be given other words, or none', () => {
    const own = { ...keywords, contribute: ['bot (join)'], start: [] };
    expect(commandIn('bot (join)', own)).toBe('contribute');
    expect(commandIn('superhuman contribute', own)).toBeUndefined();
    expect(commandIn('superhuman start', own)).toBeUndefined();
  });
});

describe('a goal', () => {
  test.each([
    'Goal: be quick\nSuccess criteria:\n- one `a`\n- two b',
    'superhuman contribute Goal: be quick\r\n\r\nSUCCESS CRITERIA\r\n* one `a`\r\n* two\r\n  b\r\n',
    '**Goal:** be\nquick\n\n**Success Criteria**:\n1. one `a`\n2) two b\n\nThanks a lot!',
    '## Goal\n\nbe quick\n\n### Success criteria\n\n- [ ] one `a`\n- [x] two b\n\n## Notes\n\n- other',
    '- goal: be quick\n- acceptance criteria:\n  - one `a`\n    + two b',
    'Goal - be quick\nSuccess criteria:\n    - one `a`\n    • two b\nthe-loop contribute',
    'Hello!\n\nSuccess criteria:\n\n- one `a`\n\n- two b\n\n__Goal__: be quick',
    '🎯 Goal: be quick Success criteria:\n- one `a`\n- two b',
  ])('is read from %j', (body) => {
    expect(goalIn(body, keywords)).toEqual({ statement: 'be quick', criteria: ['one `a`', 'two b'] });
  });

  test.each([
    ['- prints:\n  ```html\n  <pre>\n    Goal: y\n  ```\n- b', ['prints:\n```\n<pre>\n  Goal: y\n```', 'b']],
    ['- a\r\n~~~\r\n- superhuman stop\r\n~~~\r\n- b', ['a\n```\n- superhuman stop\n```', 'b']],
    ['- ```\n  {}\n  ```\n  parses', ['```\n{}\n```\nparses']],
    ['prints\n```\n2m\n```', ['prints\n```\n2m\n```']],
    ['- a\n\nMy log:\n```\nlog\n```', ['a']],
  ])('keeps a fenced block with its criterion in %j', (list, criteria) => {
    const body = `Goal: x\nSuccess criteria:${list.startsWith('-') ? '\n' : ' '}${list}`;
    expect(goalIn(body, keywords)).toEqual({ statement: 'x', criteria });
    expect(commandIn(body, keywords)).toBeUndefined();
  });

  test('keeps what only looks like a tag', () => {
    const { criteria } = goalIn('Goal: x\nSuccess criteria:\n- `Router<S>` is Send\n- \\<pre> stays\n- c', keywords);
    expect(criteria).toEqual(['`Router<S>` is Send', '<pre> stays', 'c']);
  });

  test('carries an introducing item into each of its own', () => {
    const { criteria } = goalIn('Goal: x\nSuccess criteria:\n- parses:\n  - days\n  - Array<T>\n- is fast', keywords);
    expect(criteria).toEqual(['parses: days', 'parses: Array<T>', 'is fast']);
  });

  test.each([
    ['Goal: x', /no `Success criteria:`/],
    ['Goal: x\n\nSuccess criteria:\n\nI will think of some.', /no `Success criteria:`/],
    ['Success criteria:\n- a', /no `Goal:`/],
    [`Goal: x\nSuccess criteria:\n${'- a\n'.repeat(51)}`, /more than 50/],
  ])('names what is wrong (%#)', (body, fault) => {
    expect(goalFault(goalIn(body, keywords))).toMatch(fault);
  });

  test('is not found in talk about one', () => {
    expect(goalIn('The goal of this project is speed.', keywords)).toBeUndefined();
  });
});

describe('a selection', () => {
  const phases = { skippable: ['draft', 'check', 'build'], required: ['goal'], sets: { plan: ['draft', 'check'] } };
  test.each([
    ['- [x] draft\r\n- [ ] `check`\r\n* [X] build', { skipped: ['check'] }],
    ['superhuman execute skip plan and build', { skipped: ['draft', 'check', 'build'] }],
    ['Skip: plan', { skipped: ['draft', 'check'] }],
    ['- [ ] plan\n- [x] check', { skipped: ['draft'] }],
    ['- [ ] goal', { skipped: [], refused: ['goal'] }],
    ['- [x] skip plan\n- [ ] skip build', { skipped: ['draft', 'check'] }],
    ['skip biuld', { skipped: [], unknown: ['biuld'] }],
    ['skip build but not plan', { unknown: ['but', 'not'] }],
  ])('is read from %j', (body, selection) => {
    expect(selectionIn(body, phases, keywords)).toMatchObject(selection);
  });

  test.each([
    'superhuman execute',
    'Do not skip plan',
    '> - [ ] build',
    '- [ ] buy milk',
    '- [ ] build on Windows',
    'skip build?',
  ])('is not in %j', (body) => {
    expect(selectionIn(body, phases, keywords)).toBeUndefined();
  });
});

describe('feedback', () => {
  const READINGS = {
    approved: [
      'approved',
      'Approved.',
      '**LGTM**, thanks!',
      'Looks good to me 🎉',
      'ship it',
      '👍',
      '/approve',
      'Thanks, I approve the plan.',
      '> The plan\n\nlgtm',
      '`approved`',
    ],
    'approved-with-comments': [
      'Approved with comments: do not forget the docs, but no rush.',
      'LGTM. Nit: a shorter name would be nice.',
      'Approved. Please add a changelog line.',
    ],
    'changes-requested': [
      'Changes requested: cover hours too',
      'Please use Math.round.',
      'This needs more work',
      'LGTM\n\nChanges requested: the docs',
    ],
    withheld: [
      'not approved',
      'Not yet approved.',
      'do not ship it',
      "Don't ship it!",
      'LGTM once the tests are fixed',
      'LGTM, once the tests are fixed.',
      'LGTM. But fix the tests first.',
      'Approved if CI passes',
      'Approved?',
      "I can't approve this",
      'Bob said: LGTM',
      'I would have approved it',
      'Approved... just kidding',
      'LGTM\nWait, no.',
      'Approved with comments, do not merge',
      'unapproved',
      'Approved with comments, once the tests pass',
      "Approved. Don't send it today",
      'Approved. Keep it till Monday',
      'Actually no',
      'I take that back',
      'Almost LGTM',
      'no',
      'Approved. Not!',
      'LGTM, as soon as CI is green',
      'LGTM. Tests are failing, fix them and then push.',
    ],
  };
  test.each(Object.entries(READINGS).flatMap(([stance, bodies]) => bodies.map((body) => [body, stance])))(
    '%j is %s',
    (body, stance) => {
      expect(stanceOf(body)).toBe(stance);
    },
  );

  test.each(['I will look tomorrow.', 'cc @bob', 'Thanks!'])('%j is about something else', (body) => {
    expect(stanceOf(body)).toBeUndefined();
  });

  test("a person's last word counts, and nobody's yes outvotes another's no", () => {
    const ruling = (...said) => consensusOf(said.map(([login, body]) => ({ author: { login }, body })))?.stance;
    expect(ruling(['a', 'approved'], ['a', 'Wait, do not ship it'])).toBe('withheld');
    expect(ruling(['a', 'not approved'], ['a', 'approved'], ['a', 'cc @b'])).toBe('approved');
    expect(ruling(['a', 'changes requested: x'], ['b', 'approved'])).toBe('changes-requested');
  });
});

describe('the comment that holds the goal', () => {
  const phases = { skippable: ['draft', 'check', 'build'], required: ['goal'], sets: { plan: ['draft', 'check'] } };
  const goal = 'Goal: x\nSuccess criteria:\n- one';

  test.each([
    [`superhuman contribute skip plan\n${goal}`, ['draft', 'check']],
    [`${goal}\r\n\r\nSkip: build`, ['build']],
    [`${goal}\nskip check and build`, ['check', 'build']],
    [`${goal}\n\n**Phases:** all`, []],
    [`skip nothing\n\n${goal}`, []],
    [`${goal}\n\n## Phases\n- [ ] draft\n- [x] build`, ['draft']],
  ])('chooses phases in %j, apart from the goal', (body, skipped) => {
    expect(choiceIn(body, phases, keywords).skipped).toEqual(skipped);
    expect(goalIn(body, keywords, phases)).toEqual({ statement: 'x', criteria: ['one'] });
  });

  test.each([
    goal,
    `${goal}\n- skip build\n- [ ] check`,
    `${goal}\n\nskip biuld`,
    `${goal}\n\nPhases: skip biuld, check`,
    `${goal}\n\nskip build?`,
    `${goal}\n\n> skip build`,
    'Goal: the fast mode should\nskip check\n\nSuccess criteria:\n- one',
  ])('chooses none in %j', (body) => {
    expect(choiceIn(body, phases, keywords)).toBeUndefined();
  });
});

test.each([
  ['Waive 2', [2]],
  ['I waive criteria 2 and 3: I cannot test them either.', [2, 3]],
  ['Waived.', [2, 3]],
  ['waive 1, 23', []],
  ['Do not waive 2', []],
  ['waive 2 if CI is green', []],
  ['Waive 2?', []],
  ['> waive 2', []],
])('%j waives %j of the open criteria', (body, waived) => {
  expect(waivedIn(body, [2, 3])).toEqual(waived);
});

test('nothing that is quoted line by line gives a command, a goal or a stance', () => {
  const piece = fc.constantFrom(
    'superhuman stop',
    'LGTM',
    'Goal: x',
    '```',
    '- ',
    '\n',
    '\n\n',
    '<!--',
    '-->',
    '<pre>',
    '</pre>',
    '`',
    '    ',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      const body = pieces.join('').replace(/^/gm, '> ');
      expect([commandIn(body, keywords), goalIn(body, keywords), stanceOf(body)]).toEqual([
        undefined,
        undefined,
        undefined,
      ]);
    }),
    { seed: 7, numRuns: 500 },
  );
});

test("other people's words notify nobody and add no markup, and their code stays as it is", () => {
  expect(inline('# ask @bob\n<img src=x> `@types/node`')).toBe('\\# ask @<span></span>bob \\<img src=x> `@types/node`');
});
