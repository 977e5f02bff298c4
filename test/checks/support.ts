import { commitFiles, gitIn } from '../support/files.ts';
import { workspaceWith } from '../support/workspace.ts';

export const check = (cmd, more = {}) => ({ name: cmd, cmd, category: 'unit', timeout_s: 120, ...more });

export const prints = (...lines) => `console.log(${JSON.stringify(lines.join('\n'))})`;

/** A checkout with a base, and a change committed on top. */
export function changed(before, after) {
  const workspace = workspaceWith(before);
  const base = gitIn(workspace.checkout, 'rev-parse', 'HEAD');
  return { workspace, span: { base, head: commitFiles(workspace.checkout, after) } };
}

/** A node:test file. Each claim is an expression, after any options for its test. */
export const testFile = (head, claims) =>
  [
    `const test = require('node:test'), assert = require('assert'); ${head}`,
    ...Object.entries(claims).map(([name, claim]) => {
      const [options, expression] = Array.isArray(claim) ? claim : ['{}', claim];
      return `test('${name}', ${options}, () => {\n  assert(${expression});\n});`;
    }),
    '',
  ].join('\n');
