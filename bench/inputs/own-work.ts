import { execFileSync } from 'node:child_process';
import { applyEdits } from '../../playground/demo/players.ts';
import { MINUTE_TEST, TRUE_FIX } from '../../playground/demo/script.ts';
import type { StandIn } from '../../playground/github/stand-in.ts';
import { emailOf } from '../../playground/github/world/bare.ts';
import type { Repository } from '../../playground/github/world/model.ts';

/** Each function has two lines taken out and two put in. */
const LINES_A_FUNCTION = 4;
const FUNCTIONS_A_FILE = 60;

/**
 * Gives the sample more code, clones it into `dir`, and commits the fix with a diff of about so many lines in that
 * code: half in one file, and half in many.
 */
export function writeOwnWork(hub: StandIn, repo: Repository, dir: string, lines: number): void {
  const half = Math.ceil(lines / LINES_A_FUNCTION / 2);
  const parts = Array.from({ length: Math.round(half / FUNCTIONS_A_FILE) }, (_, index) => `part${index}`);
  const modules = (local: string): [path: string, text: string][] =>
    ['table', ...parts].map((name) => [
      `src/${name}.js`,
      moduleOf(name, name === 'table' ? half : FUNCTIONS_A_FILE, local),
    ]);
  hub.push(repo, { files: Object.fromEntries(modules('next')) });
  const git = (...args: string[]): void => void execFileSync('git', args, { stdio: 'ignore' });
  git('clone', repo.dir, dir);
  git('-C', dir, 'switch', '--create', 'my-fix');
  applyEdits(dir, [MINUTE_TEST, ...TRUE_FIX, ...modules('sum').map(([path, to]) => ({ path, from: '', to }))]);
  const identity = ['-c', `user.name=${hub.login}`, '-c', `user.email=${emailOf(hub.login)}`];
  git('-C', dir, ...identity, 'commit', '--all', '--message', 'fix: carry rounded seconds into larger units');
}

function moduleOf(name: string, functions: number, local: string): string {
  const define = (index: number): string =>
    `export function ${name}Step${index}(count) {\n  const ${local} = count + ${index};\n  return ${local} * 2;\n}\n`;
  return Array.from({ length: functions }, (_, index) => define(index)).join('\n');
}
