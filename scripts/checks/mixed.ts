// Commits that nobody made: the tests of one side of a change, with the code of the other.
import { join } from 'node:path';
import { withScratch } from '../exec/sandbox/scratch.ts';
import type { Workspace } from '../exec/workspace.ts';
import type { Span } from '../git/change.ts';
import { type Difference, differences } from '../git/differences.ts';
import { git } from '../git/git.ts';
import { identityEnv } from '../git/identity.ts';
import { remoteGit } from '../git/remote.ts';
import { languageOf } from '../languages/languages.ts';
import { isTestPath } from '../languages/paths.ts';

export interface Mixture {
  commit: string;
  /** Where it differs from the head. */
  paths: string[];
}

/** The head, with the base's version of each of `fix`. Tests that are kept inside those files stay the head's. */
export async function withoutFix(workspace: Workspace, span: Span, fix: Difference[]): Promise<Mixture> {
  const entries: Difference[] = [];
  for (const file of fix) entries.push((await withInlineTests(workspace, span, file, 'head')) ?? file);
  return mix(workspace, span, entries);
}

/** The head's code with the base's tests, if the change touches any test that was there. */
export async function withBaseTests(workspace: Workspace, span: Span): Promise<Mixture | undefined> {
  const entries: Difference[] = [];
  for (const file of await differences(workspace.checkout, span.base, span.head)) {
    const entry = isTestPath(file.path) ? file : await withInlineTests(workspace, span, file, 'base');
    if (entry) entries.push(entry);
  }
  return entries.some(({ status }) => status !== 'A') ? mix(workspace, span, entries) : undefined;
}

/** For a file that holds both code and tests: the tests of one side, and the code of the other. */
async function withInlineTests(
  { checkout, origin }: Workspace,
  span: Span,
  file: Difference,
  side: keyof Span,
): Promise<Difference | undefined> {
  const pattern = languageOf(file.path)?.inlineTests;
  if (file.status !== 'M' || !pattern) return undefined;
  const read = (from: keyof Span): Promise<string> =>
    remoteGit(checkout, origin, ['cat-file', 'blob', `${span[from]}:${file.path}`]);
  const [withTests, withCode] = [await read(side), await read(side === 'head' ? 'base' : 'head')];
  const tests = withTests.match(pattern)?.join('\n\n');
  if (!tests || tests === withCode.match(pattern)?.join('\n\n')) return undefined;
  const input = `${withCode.replace(pattern, '').trimEnd()}\n\n${tests}\n`;
  return { ...file, blob: await git(checkout, ['hash-object', '-w', '--stdin'], { input }) };
}

function mix({ checkout }: Workspace, { base, head }: Span, entries: Difference[]): Promise<Mixture> {
  return withScratch(async (scratch) => {
    const env = {
      GIT_INDEX_FILE: join(scratch, 'index'),
      ...identityEnv({ name: 'Checks', email: 'checks@localhost' }),
    };
    const input = entries.map(({ mode, blob, path }) => `${mode} ${blob}\t${path}\0`).join('');
    await git(checkout, ['read-tree', head], { env });
    await git(checkout, ['update-index', '-z', '--replace', '--index-info'], { env, input });
    const tree = await git(checkout, ['write-tree', '--missing-ok'], { env });
    const commit = await git(checkout, ['commit-tree', '--no-gpg-sign', '-p', base, '-m', 'Try a change', tree], {
      env,
    });
    return { commit, paths: entries.map(({ path }) => path) };
  });
}
