import { git, outputOf, splitNul, tryGit } from './git.ts';

/** Git exits with 1 when nothing matches, and also when it could not read a file, which only its message tells. */
export async function grep(checkout: string, options: string[]): Promise<string> {
  const args = ['grep', '--fixed-strings', '--no-recurse-submodules', '--no-textconv', ...options];
  const result = await tryGit(checkout, args);
  const ok = (result.ok || result.exitCode === 1) && !/^(?:error|fatal):/m.test(result.stderr);
  return outputOf({ ...result, ok }, checkout, args);
}

/** The tracked files with one of the endings, or with any if none is given, whose text holds the word. */
export async function filesWithWord(checkout: string, word: string, endings: string[] = []): Promise<string[]> {
  const paths = endings.map((ending) => `:(icase)*.${ending}`);
  const kind = endings.length > 0 ? '--text' : '-I';
  return splitNul(
    await grep(checkout, ['--files-with-matches', '-z', '--word-regexp', kind, '-e', word, '--', ...paths]),
  );
}

export function fileAt(checkout: string, commit: string, path: string): Promise<string> {
  return git(checkout, ['cat-file', 'blob', `${commit}:${path}`]);
}
