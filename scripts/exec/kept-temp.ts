// Each command gets an empty /tmp, but a model that puts a copy there expects to find it in its next call.
import { join } from 'node:path';
import { forEachChild, parse, type SyntaxNode } from 'unbash';
import { shellWord } from '../lib/terminal.ts';
import { makePrivateDir, namesIn } from '../state/disk.ts';
import type { Admitted } from './gate/gate.ts';
import { runCacheOf } from './sandbox/environment.ts';
import { filesChangedBy } from './shell/programs.ts';
import type { Workspace } from './workspace.ts';

const IN_TEMP = /(?<![\w./~-])\/tmp\/([\w.+-]+)/g;
const TEMP_VARIABLE = /\$(?:TMPDIR\b|\{TMPDIR\})/g;

/** The line with what it or an earlier one writes in /tmp or $TMPDIR moved to a folder that the run keeps. */
export function withTempKept(workspace: Workspace, { line, commands }: Admitted): string {
  const kept = join(runCacheOf(workspace), 'tmp');
  const namesOf = (text: string): string[] => [...text.matchAll(IN_TEMP)].map(([, name = '']) => name);
  const written = commands.flatMap(filesChangedBy).filter((path) => path.startsWith('/tmp/'));
  const moved = new Set([...written.flatMap(namesOf), ...namesIn(kept)]);
  // The state root may itself be in /tmp.
  for (const name of namesOf(workspace.checkout)) moved.delete(name);
  // A path that needs quotes cannot be put into just any place in a line.
  if (shellWord(kept) !== kept) return line;
  const expanded = expansionsIn(parse(line));
  const edited = line
    .replace(TEMP_VARIABLE, (text, at) => (expanded.includes(at) ? kept : text))
    .replace(IN_TEMP, (path, name) => (moved.has(name) ? join(kept, name) : path));
  if (edited !== line) makePrivateDir(kept);
  return edited;
}

/** Where the shell expands a variable. In single quotes or a quoted here-document, its name is text for a file. */
function expansionsIn(node: SyntaxNode, found: number[] = []): number[] {
  if (node.type === 'SimpleExpansion' || node.type === 'ParameterExpansion') found.push(node.pos);
  forEachChild(node, (child) => void expansionsIn(child, found));
  return found;
}
