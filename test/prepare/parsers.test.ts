import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readHeader } from '../../scripts/prepare/generated/header.ts';
import { markerIn } from '../../scripts/prepare/generated/markers.ts';
import { holds } from '../support/property.ts';

const word = fc.stringMatching(/^[a-z]{1,8}$/);

test('a notice counts after any comments, and never after code', () => {
  const markerOf = (text) => markerIn(readHeader({ read: (_, bytes) => text.slice(0, bytes) }, 'a.ts'), 'a.ts');
  const comment = fc
    .tuple(word, fc.nat(400), fc.boolean())
    .map(([text, lines, isBlock]) => (isBlock ? `/*\n${`${text}\n`.repeat(lines)}*/\n` : `// ${text}\n`.repeat(lines)));
  holds(
    fc.property(fc.array(comment, { maxLength: 4 }), (comments) => {
      expect(markerOf(`${comments.join('')}// @generated\nrun();\n`)).toBe('@generated');
      expect(markerOf(`${comments.join('')}run();\n// @generated\n`)).toBeUndefined();
    }),
  );
});
