import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCommand } from '../../scripts/exec/gate/gate.ts';
import { toEntry } from '../../scripts/prepare/ci/entry.ts';
import { variantsOf } from '../../scripts/prepare/ci/matrix.ts';
import { readScript } from '../../scripts/prepare/ci/script.ts';
import { readHeader } from '../../scripts/prepare/generated/header.ts';
import { markerIn } from '../../scripts/prepare/generated/markers.ts';
import { readAllowlist } from '../../scripts/state/allowlist.ts';
import { readConfig } from '../../scripts/state/config.ts';
import { holds } from '../support/property.ts';

const PIECES = [
  'pytest',
  'git push',
  'cd ..',
  'cd a',
  'A=1',
  '$A',
  '$B',
  `\${{ x }}`,
  'if',
  'fi',
  '<<E',
  '&&',
  ...'\n\n;|()"\'`#\\>',
];
const word = fc.stringMatching(/^[a-z]{1,8}$/);

test('no script yields a runnable command that needs a shell, pushes or leaves the checkout', () => {
  const settings = { allowlist: readAllowlist(), timeLimits: readConfig().timeLimits };
  let runnable = 0;
  holds(
    fc.property(fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }), (pieces) => {
      for (const { text, cwd } of readScript(pieces.join(' '), '.', {}).commands) {
        const judged = toEntry({ cmd: text, cwd }, settings);
        if (!judged.ok) continue;
        runnable++;
        expect(parseCommand(judged.entry.cmd)).toMatchObject({ argv: judged.argv });
        expect(judged.entry.cmd).not.toMatch(/[$`;&|\n]|^git push/);
        expect(judged.entry.cwd ?? '').not.toMatch(/^\.\./);
      }
    }),
    2000,
  );
  expect(runnable).toBeGreaterThan(0);
});

test('commands come back in order, whatever separates them', () => {
  const separator = fc.constantFrom('\n', '\r\n', '; ', ' && ', ' &&\n', ' # a; b\n');
  holds(
    fc.property(fc.array(fc.tuple(word, separator)), (parts) => {
      const script = parts.map(([name, after]) => `make ${name}${after}`).join('');
      expect(readScript(script, '.', {}).commands.map(({ text }) => text)).toEqual(
        parts.map(([name]) => `make ${name}`),
      );
    }),
  );
});

test("a variable's value never becomes syntax", () => {
  holds(
    fc.property(fc.string({ minLength: 1 }), (value) => {
      const { commands } = readScript('make "$VALUE"', '.', { VALUE: value });
      expect(commands.map(({ text }) => parseCommand(text))).toMatchObject([{ argv: ['make', value] }]);
    }),
  );
});

test('a matrix has one variant for each combination', () => {
  const axes = fc.dictionary(fc.constantFrom('a', 'b', 'c'), fc.uniqueArray(word, { minLength: 1, maxLength: 5 }));
  holds(
    fc.property(axes, (matrix) => {
      const variants = variantsOf(matrix, { inputs: {}, env: {}, runner: { os: 'Linux', arch: 'X64' } });
      const combinations = Object.values(matrix).reduce((count, values) => count * values.length, 1);
      expect(new Set(variants.map((variant) => JSON.stringify(variant))).size).toBe(combinations);
    }),
  );
});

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
