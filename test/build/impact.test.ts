import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { describeCallers, impactFaults, settleImpact } from '../../scripts/build/impact/audit.ts';
import { findCallers, targetFaults } from '../../scripts/build/impact/callers.ts';
import { changedSignatures } from '../../scripts/build/impact/signatures.ts';
import { describeChange } from '../../scripts/git/change.ts';
import { codeOnly } from '../../scripts/languages/dialects.ts';
import { schemaFaults } from '../../scripts/lib/schema.ts';
import { commitFiles, tempDir, tempRepo } from '../support/files.ts';
import { holds } from '../support/property.ts';

const lines = (...texts) => `${texts.join('\n')}\n`;
const places = ({ calls }) => calls.map(({ file, line, enclosing }) => `${file}:${line} ${enclosing}`);

const SOURCES = {
  'lib.ts': lines('export function load(path: string) {', '  return path;', '}'),
  'use.ts': lines(
    "import { load } from './lib';",
    '// load(1)',
    "const text = 'load(2)';",
    'class Store {',
    '  open = () => paths.map((path) => load(path));',
    '  all() { return paths.map(load); }',
    '}',
    'load(text);',
  ),
  'alias.ts': lines("import { load as read } from './lib';", 'function start() { read("a"); }'),
  'own.ts': lines('function load() {}', 'load();'),
  'lib.py': lines('def load(path):', '    """Use load(path)."""', '    return path'),
  'use.py': lines(
    'from lib import (',
    '    load,',
    ')',
    'class Store:',
    '    def open(',
    '        self,',
    '    ):',
    '        # load(1)',
    '        return f"{load(2)}"',
    'load("load(3)")',
  ),
  'lib.go': lines('func (s *Store) load(path string) {', '}', 'func Open() {', '\t_ = `load(1)`', '\ts.load("a")', '}'),
  'lib.rs': lines(
    "fn load<'a>(path: &'a str) {}",
    "fn open<'a>(x: &'a str) { load(x); let c = 'c'; }",
    'const A: &str = r#"" load(1) "#;',
  ),
  'lib.c': lines(
    'int load(char *path);',
    'static int',
    'open_all(void)',
    '{',
    '#if A',
    '  /* load(1) */',
    '  return load("a");',
    '#endif',
    '}',
  ),
  'Lib.java': lines(
    'class Lib {',
    '  static List<String> load(String path) {}',
    '  void open() {',
    '    Object a = load("a");',
    '  }',
    '}',
  ),
  'lib.rb': lines(
    'def load(path)',
    'end',
    'def open',
    '  text = <<~TEXT',
    '    load it',
    '  TEXT',
    '  load "a"',
    'end',
  ),
};

describe('findCallers', () => {
  const repo = tempRepo(SOURCES);
  const expected = [
    ['lib.ts', ['alias.ts:2 start', 'use.ts:5 open', 'use.ts:6 all', 'use.ts:8 null']],
    ['lib.py', ['use.py:9 open', 'use.py:10 null']],
    ['lib.go', ['lib.go:5 Open']],
    ['lib.rs', ['lib.rs:2 open']],
    ['lib.c', ['lib.c:7 open_all']],
    ['Lib.java', ['Lib.java:4 open']],
    ['lib.rb', ['lib.rb:7 open']],
  ];

  it.each(expected)('finds the calls to %s, without comments, strings, imports or definitions', async (file, calls) => {
    expect(places(await findCallers(repo, { file, name: 'load' }))).toEqual(calls);
  });

  it('finds the same calls in files saved with CRLF and a byte order mark', async () => {
    const saved = Object.entries(SOURCES).map(([path, text]) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`]);
    const windows = tempRepo(Object.fromEntries(saved));
    for (const [file, calls] of expected)
      expect(places(await findCallers(windows, { file, name: 'load' }))).toEqual(calls);
  });

  it.each(['Store.load', 'Store::load()', 'Store#load', 'load(path)', '(*Store).load'])(
    'reads the name %s',
    async (name) => {
      expect(places(await findCallers(repo, { file: './lib.go', name }))).toEqual(['lib.go:5 Open']);
    },
  );

  it('follows a default export under any name, and a constructor by its class', async () => {
    const dir = tempRepo({
      'parse.js': 'module.exports = function parseAll(text) {};\n',
      'use.js': "const read = require('./parse');\nread('a');\n",
      'a.py': 'class Cache:\n    def __init__(self):\n        pass\ncache = Cache()\n',
    });
    expect(places(await findCallers(dir, { file: 'parse.js', name: 'parseAll' }))).toEqual(['use.js:2 null']);
    expect(places(await findCallers(dir, { file: 'a.py', name: 'Cache.__init__' }))).toEqual(['a.py:4 null']);
  });

  it('keeps a call in its function after a string that ends at the margin', async () => {
    const dir = tempRepo({
      'a.py': lines('def load(): pass', 'class A:', '    def run():', '        send("""{', '""", 1)', '        load()'),
    });
    expect(places(await findCallers(dir, { file: 'a.py', name: 'load' }))).toEqual(['a.py:6 run']);
  });

  it('never takes a failed search or a wrong name for no callers', async () => {
    await expect(findCallers(tempDir(SOURCES), { file: 'lib.py', name: 'load' })).rejects.toThrow(/git grep failed/);
    await expect(findCallers(repo, { file: 'lib.py', name: 'laod' })).rejects.toThrow(/cannot be listed/);
    const targets = [
      { file: 'lib.py', name: 'load' },
      { file: '../lib.py', name: 'load' },
      { file: 'lib.py', name: '()' },
    ];
    expect(await targetFaults(repo, targets)).toHaveLength(2);
  });

  it('keeps every position when it blanks comments and strings', () => {
    const piece = fc.constantFrom('"', "'", '`', '"""', '/*', '*/', '//', '#', '\\', '\n', 'f', '{', '}', '$', 'a');
    const shape = (text) => text.split('\n').map(({ length }) => length);
    const property = fc.property(fc.constantFrom(...Object.keys(SOURCES)), fc.array(piece), (path, pieces) => {
      expect(shape(codeOnly(path, pieces.join('')))).toEqual(shape(pieces.join('')));
    });
    holds(property);
  });
});

describe('the audit', () => {
  const target = { file: 'lib.py', name: 'load' };
  const callsIn = (files) => ({
    target,
    calls: files.map((file) => ({ file, line: 1, enclosing: 'run', code: 'load(x)'.repeat(17) })),
  });
  const two = [callsIn(['a.py', 'b.py'])];
  const judge = (...effects) => ({
    groups: effects.map((effect, index) => ({ id: index + 1, context: 'start-up', effect, reason: 'Why.' })),
  });
  const settle = (callers, answer) => settleImpact({ repo: 'a/b', issue: 1, callers, answer, now: new Date(0) });

  it.each([
    ['unaffected', 'allow'],
    ['needs_update', 'warn'],
    ['unsure', 'warn'],
    ['breaks', 'block'],
  ])('turns one %s caller into %s', (effect, verdict) => {
    const answer = judge('unaffected', effect);
    const graph = settle(two, answer);
    expect(graph.verdict).toBe(verdict);
    expect([...schemaFaults('answers/impact', answer), ...schemaFaults('caller_graph', graph)]).toEqual([]);
  });

  it('warns when users outside the repo could be hurt', () => {
    expect(settle([callsIn([])], { groups: [], outside_users: 'It now throws.' }).verdict).toBe('warn');
  });

  it('wants every group judged once', () => {
    const [first, second] = judge('unaffected', 'unaffected').groups;
    expect(impactFaults({ groups: [first, second] }, two)).toEqual([]);
    expect(impactFaults({ groups: [first, first, { ...second, id: 9 }] }, two).join(' ')).toMatch(
      /not judged: 2.*not exist: 9.*more than once: 1/,
    );
    expect(() => settle(two, { groups: [first] })).toThrow(/not judged/);
  });

  it('groups thousands of callers into a short brief that says how, and loses none', () => {
    const many = callsIn(
      Array.from({ length: 5000 }, (_, n) => `${'long'.repeat(40)}${n % 70}/part${n % 900}/f${n}.py`),
    );
    const audited = [many, many, many];
    const brief = String(describeCallers(audited));
    expect(brief.length).toBeLessThan(8000);
    expect(brief).toContain('5000 calls in 5000 files, grouped by folder');
    const answer = judge(...brief.match(/^\d+\. /gm).map(() => 'unaffected'));
    expect(impactFaults(answer, audited)).toEqual([]);
    expect(settle(audited, answer)).toMatchObject({ verdict: 'warn', callers: { length: 15000 } });
  });
});

describe('changedSignatures', () => {
  const changed = async (before, after) => {
    const dir = tempRepo(before);
    commitFiles(dir, after);
    return (await changedSignatures(dir, await describeChange(dir, 'HEAD^'))).map(({ target }) => target);
  };

  it('finds altered and removed functions that other files call', async () => {
    const before = {
      'a.py': lines('def one(a): pass', 'def two(a): pass', 'def private(a): pass', 'private(1)'),
      'b.py': 'one(1)\ntwo(2)\n',
      'a.ts': 'export const three = (a) => a;\n',
      'b.ts': 'three(1);\n',
    };
    const after = {
      'a.py': lines('def one(a, b): pass', 'def private(a, b): pass', 'private(1, 2)'),
      'a.ts': 'export const three = async (a) => a;\n',
    };
    expect(await changed(before, after)).toEqual([
      { file: 'a.py', name: 'one' },
      { file: 'a.py', name: 'two', removed: true },
      { file: 'a.ts', name: 'three' },
    ]);
  });

  it('notices a changed default that is a string', async () => {
    const before = { 'a.py': 'def one(mode="r"):\n    pass\n', 'b.py': 'one()\n' };
    expect(await changed(before, { 'a.py': 'def one(mode="w"):\n    pass\n' })).toHaveLength(1);
  });

  it('passes over a new body, a rewrapped signature and a move', async () => {
    const before = {
      'a.py': lines('def one(a, b): return 1', 'def two(a):', '    pass'),
      'b.py': 'one(1, 2)\ntwo(1)\n',
    };
    const after = {
      'a.py': lines('def one(', '    a,  # the first', '    b,', '):', '    return 2'),
      'c.py': lines('def two(a):', '    return 3'),
    };
    expect(await changed(before, after)).toEqual([]);
  });
});
