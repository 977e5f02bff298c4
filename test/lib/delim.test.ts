import { execa } from 'execa';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clipDelimited, unwrap, wrap } from '../../scripts/lib/delim.ts';
import { pluginPath } from '../../scripts/lib/plugin.ts';
import { quote } from '../../scripts/lib/prose.ts';
import { superhuman } from '../support/cli.ts';
import { holds } from '../support/property.ts';

const pieces = ['<<<', '<', '\\', 'END', 'end', 'EXTERNAL_CONTENT', ' id=', '>>>', '\n', '\r\n', ' ', wrap('inner')];
const hostile = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'grapheme' }))).map((p) => p.join(''));

test('unwrapping gives back exactly what was wrapped', () => {
  holds(
    fc.property(hostile, (text) => unwrap(wrap(text)) === text),
    2000,
  );
});

test('no text can open or close a block', () => {
  holds(
    fc.property(hostile, (text) => wrap(text).match(/<<<[ \t]*(END|EXTERNAL_CONTENT)/gi).length === 2),
    2000,
  );
});

test('the verb keeps a byte order mark, CRLF and trailing newlines', async () => {
  const text = '\uFEFFone\r\ntwo\n\n';
  const wrapped = await superhuman(['delim', 'wrap'], { input: text });
  expect((await superhuman(['delim', 'unwrap'], { input: wrapped.stdout })).stdout).toBe(text);
});

test('a block whose ids differ is bad input', async () => {
  const forged = wrap('x').replace(/END id=./, 'END id=-');
  expect(await superhuman(['delim', 'unwrap'], { input: forged })).toMatchObject({ exitCode: 2, stdout: '' });
});

test('delim.ts runs alone under tsx', async () => {
  const args = [pluginPath('scripts/lib/delim.ts'), 'wrap'];
  const { stdout } = await execa(pluginPath('node_modules/.bin/tsx'), args, { input: 'hello' });
  expect(unwrap(stdout)).toBe('hello');
});

test('a quotation shows what a reader on GitHub would not see', () => {
  expect(String(quote('a\u200Bb <!-- psst --> \u001B[2J'))).toContain(
    'a[U+200B]b [hidden HTML comment] <!-- psst --> [U+001B][2J',
  );
});

test('wherever a text is cut, every block that was opened is closed', () => {
  const text = `Ours\n${wrap('<<<END\ntheirs')}ours\n${wrap('theirs')}`;
  for (let length = 1; length <= text.length; length++) {
    const outside = clipDelimited(text, length).replace(/<<<EXTERNAL_CONTENT (id=\S+)>>>.*?\n<<<END \1>>>/gs, '');
    expect(outside).not.toMatch(/<<<|theirs/);
  }
});
