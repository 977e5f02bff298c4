import { join } from 'node:path';
import { withScratch } from '../../exec/sandbox/scratch.ts';
import type { Workspace } from '../../exec/workspace.ts';
import type { Span } from '../../git/change.ts';
import { git, splitNul } from '../../git/git.ts';
import { remoteGit } from '../../git/remote.ts';
import { isTestPath } from '../../languages/paths.ts';

/** A file as the base has it. Mode and blob are zeros where it has none. */
interface BaseFile {
  path: string;
  mode: string;
  blob: string;
  /** `A`dded, `M`odified, `D`eleted or changed in `T`ype by the head. */
  status: string;
}

/** The head's tests over the base's source, as a git tree, and the paths in which it differs from the head. */
export async function treeWithoutFix(
  workspace: Workspace,
  span: Span,
  testFiles: string[],
): Promise<{ tree: string; swapped: string[] }> {
  const { checkout } = workspace;
  const entries: BaseFile[] = [];
  for (const file of await changedFiles(checkout, span)) {
    // With the base's ignore rules, what the head ignores would count as leftovers.
    if (isTestPath(file.path) || /(?:^|\/)\.gitignore$/.test(file.path)) continue;
    const blob = await mixedBlob(workspace, span, file);
    if (blob || !testFiles.includes(file.path)) entries.push({ ...file, blob: blob ?? file.blob });
  }
  return withScratch(async (scratch) => {
    const env = { GIT_INDEX_FILE: join(scratch, 'index') };
    const input = entries.map(({ mode, blob, path }) => `${mode} ${blob}\t${path}\0`).join('');
    await git(checkout, ['read-tree', span.head], { env });
    await git(checkout, ['update-index', '-z', '--index-info'], { env, input });
    const tree = await git(checkout, ['write-tree', '--missing-ok'], { env });
    return { tree, swapped: entries.map(({ path }) => path) };
  });
}

async function changedFiles(checkout: string, { base, head }: Span): Promise<BaseFile[]> {
  const records = splitNul(await git(checkout, ['diff-tree', '-r', '-z', '--no-renames', base, head]));
  return records.flatMap((record, index) => {
    const [mode = '', , blob = '', , status = ''] = record.slice(1).split(' ');
    return index % 2 === 0 ? [{ path: records[index + 1] ?? '', mode, blob, status }] : [];
  });
}

/** For a file that holds both code and tests. */
async function mixedBlob({ checkout, origin }: Workspace, { head }: Span, file: BaseFile): Promise<string | undefined> {
  if (file.status !== 'M' || !file.path.endsWith('.rs')) return undefined;
  const read = (object: string): Promise<string> => remoteGit(checkout, origin, ['cat-file', 'blob', object]);
  const input = withRustTestsOf(await read(`${head}:${file.path}`), await read(file.blob));
  return input && git(checkout, ['hash-object', '-w', '--stdin'], { input });
}

/** rustfmt closes an item with a brace in the column where it began, which spares us a parser. */
const TEST_ITEM =
  /^#\[(?:cfg\((?:all\()?test\b.*|(?:\w+::)?test(?:\(.*)?)\]\r?\n(?:(?:#\[|\/\/).*\r?\n)*(?:.*[;}]\r?$|[\s\S]*?^\};?\r?$)/gm;

/** Rust keeps unit tests in the file that they test. This is the base's code with the head's tests. */
export function withRustTestsOf(head: string, base: string): string | undefined {
  const tests = head.match(TEST_ITEM);
  return tests ? `${base.replace(TEST_ITEM, '')}\n${tests.join('\n\n')}\n` : undefined;
}
