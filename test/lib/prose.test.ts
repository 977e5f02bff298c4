import { expect, test } from 'vitest';
import { ours, prose, quote, quoteCode } from '../../scripts/lib/prose.ts';

test('a continued line loses its indentation, while an indented line and inserted text keep theirs', () => {
  const text = prose`One \
    sentence ${ours('a  b')} \
    more:\n    code`;
  expect(String(text)).toBe('One sentence a  b more:\n    code');
});

test('a quotation shows what a reader on GitHub would not see', () => {
  expect(String(quote('a\u200Bb <!-- c -->'))).toContain('a[U+200B]b [hidden HTML comment] <!-- c -->');
});

test("a program's output keeps its HTML comments as they are, inside the delimiters", () => {
  expect(String(quoteCode('<p><!-- c --></p>'))).toMatch(/>>>\n<p><!-- c --><\/p>\n<<<END/);
});
