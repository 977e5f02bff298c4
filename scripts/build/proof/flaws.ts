// Ways in which a test can fail without a change and pass with it, while the bug is still there.
import { posix } from 'node:path';
import { linesOf } from '../../checks/results/results.ts';
import { saysNameIsMissing } from '../../checks/test-log.ts';
import type { Span } from '../../git/change.ts';
import { fileAt, grep } from '../../git/search.ts';
import { codeOnly, dialectOf, withoutComments } from '../../languages/dialects.ts';
import { isDocPath, isTestPath } from '../../languages/paths.ts';
import { definitionsIn } from '../../languages/symbols.ts';
import { clip } from '../../lib/text.ts';
import { addedText, type Parts } from './parts.ts';

const MAX_NAMES = 200;
const WORD = /[A-Za-z_]\w{2,}/g;
const READS_A_FILE =
  /read_?(?:file|text|to_string|all|lines|string)|\bopen\(|File\.read|file_get_contents|include_str!/i;
const IMPORTS = /\b(?:import|from|require\w*|use|using|include)\b/;
const READS_OWN_SOURCE = /\bgetsource\w*\(|\.toString\(\)/;
/** The text of a string, or of a pattern between slashes. */
const LITERAL = /(["'`/])((?:(?!\1)[^\n]){5,200})\1/g;

export interface Examined extends Span, Parts {
  checkout: string;
}

/** Why the test says nothing of what the code does, as a clause. */
export async function whyItOnlyReadsSource(change: Examined): Promise<string | undefined> {
  const { checkout, fix, testText } = change;
  const lines = testText.split('\n');
  const code = fix.filter(({ path }) => dialectOf(path));
  const read = code.find(({ path }) =>
    lines.some((line) => READS_A_FILE.test(line) && line.includes(posix.basename(path))),
  );
  if (read) return `it reads ${read.path} as text`;
  if (!READS_A_FILE.test(testText) && !READS_OWN_SOURCE.test(testText)) return undefined;
  const sought = [...testText.matchAll(LITERAL)].map(([, , text = '']) => text.replaceAll('\\', ''));
  for (const file of code) {
    const added = await addedText(checkout, change, [file]);
    const isComment = (text: string): boolean =>
      added.includes(text) && !withoutComments(file.path, added).includes(text);
    if (sought.some((text) => text.includes(' ') && isComment(text))) return `it looks for a comment in ${file.path}`;
  }
  return undefined;
}

/** Why the fix cannot have changed what the program does for its callers, as a clause. */
export async function whyFixIsIdle(change: Examined): Promise<string | undefined> {
  const { checkout, base, head, fix } = change;
  const bare = async (commit: string, path: string): Promise<string> =>
    withoutComments(path, await fileAt(checkout, commit, path))
      .replace(/\s+$/gm, '')
      .trim();
  let isOnlyComments = fix.length > 0 && fix.every(({ path, status }) => status === 'M' && dialectOf(path));
  for (const { path } of fix) isOnlyComments &&= (await bare(base, path)) === (await bare(head, path));
  if (isOnlyComments) return 'the fix changes only comments';

  const introduced = await introducedNames(change);
  for (const file of fix.filter(({ path }) => introduced.length > 0 && dialectOf(path))) {
    const defined = definitionsIn(file.path, await addedText(checkout, change, [file]));
    for (const { name } of defined.filter(({ kind, name }) => kind === 'function' && introduced.includes(name))) {
      if (!(await isUsed(change, name))) return `it tests ${name}, which the fix adds and nothing uses`;
    }
  }
  return undefined;
}

/** The name or file for lack of which the test failed on the base, if it is one that the change itself brings. */
export async function lackedOnBase(change: Examined, log: string): Promise<string | undefined> {
  const complaints = linesOf(log).filter(saysNameIsMissing);
  if (complaints.length === 0) return undefined;
  const imports = change.testText.split('\n').filter((line) => IMPORTS.test(line));
  const files = change.fix.flatMap(({ path, status }) => {
    if (status !== 'A' || isDocPath(path)) return [];
    // Source that only the product imports may be missing by the very bug.
    if (dialectOf(path)) return imports.some((line) => hasWord(line, stemOf(path))) ? stemOf(path) : [];
    return [posix.basename(path), `${posix.dirname(path)}'`];
  });
  const names = [...(await introducedNames(change)), ...files];
  const line = complaints.find((text) => names.some((name) => hasWord(text, name)));
  return line && clip(line.trim(), 200);
}

/** The words that the fix and the tests both bring, and that the base has nowhere. */
async function introducedNames(change: Examined): Promise<string[]> {
  const { checkout, base, fix, testText } = change;
  const inFix = new Set((await addedText(checkout, change, fix)).match(WORD));
  // Where tests are kept in the file that they test, the two cannot be told apart by their lines.
  const inTests = testText === '' ? inFix : new Set(testText.match(WORD));
  const shared = [...inFix].filter((word) => inTests.has(word)).slice(0, MAX_NAMES);
  if (shared.length === 0) return [];
  const endings = new Set(fix.flatMap(({ path }) => dialectOf(path)?.endings ?? []));
  const search = ['-h', '-o', '-w', '-I', ...shared.flatMap((word) => ['-e', word]), base, '--'];
  const known = new Set(
    (await grep(checkout, [...search, ...[...endings].map((ending) => `*.${ending}`)])).split('\n'),
  );
  return shared.filter((word) => !known.has(word));
}

/** Whether the product's own code does more with a function than define and export it. */
async function isUsed({ checkout, head, testText }: Examined, name: string): Promise<boolean> {
  if (testText === '') return true;
  const found = await grep(checkout, ['-z', '-w', '-I', '-e', name, head]);
  return found.split('\n').some((record) => {
    const [path = '', line = ''] = record.slice(head.length + 1).split('\0');
    const isDefinition = definitionsIn(path, line).some((definition) => definition.name === name);
    const isExport = /^\s*(?:export\b|import\b|from\b|(?:module\.)?exports\b[\w.]* = [\w{}, ]*;?$|\w+,?$)/.test(line);
    const uses = codeOnly(path, line)
      .split(/[^\w$]+/)
      .filter((word) => word === name).length;
    return dialectOf(path) && !isTestPath(path) && !(isExport && !/\(/.test(line)) && uses > (isDefinition ? 1 : 0);
  });
}

/** What code calls a file by. */
function stemOf(path: string): string {
  const { name, dir } = posix.parse(path);
  return /^(?:index|__init__|mod)$/.test(name) ? posix.basename(dir) : name;
}

function hasWord(text: string, word: string): boolean {
  return (
    word !== '' &&
    text.split(word).some((before, index, parts) => {
      const after = parts[index + 1];
      return after !== undefined && !/\w$/.test(before) && !/^\w/.test(after);
    })
  );
}
