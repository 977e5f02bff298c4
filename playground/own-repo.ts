import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { tryGit } from '../scripts/git/git.ts';
import { Failure, messageOf } from '../scripts/lib/errors.ts';
import { asClause, decodeText, splitLines } from '../scripts/lib/text.ts';

/** The first line is the title, with or without a heading's `#`. The rest is the body. */
export function readIssueFile(path: string): { title: string; body: string } {
  const [first = '', ...rest] = splitLines(decodeText(bytesOf(path), path).trim());
  const title = first.replace(/^#+\s+/, '').trim();
  if (title === '') throw new Failure('bad-input', `${path} is empty.`, "Put the issue's title on its first line.");
  return { title, body: rest.join('\n').replace(/^\n+/, '') };
}

function bytesOf(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new Failure('bad-input', `${path} cannot be read: ${asClause(messageOf(error))}.`, 'Check the path.');
  }
}

export interface LocalRepo {
  name: string;
  from: string;
  ref: string;
  defaultBranch: string;
}

/** What the stand-in needs to copy the repo at `path` up to `ref`. */
export async function describeLocalRepo(path: string, ref: string): Promise<LocalRepo> {
  const ask = async (...args: string[]): Promise<string> => {
    const { ok, stdout } = await tryGit(path, args);
    return ok ? stdout : '';
  };
  const from = await ask('rev-parse', '--path-format=absolute', '--git-common-dir');
  if (!from) throw new Failure('bad-input', `${path} is not a git repo.`, 'Give --repo the path of a clone.');
  const commit = await ask('rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`);
  if (!commit) throw new Failure('bad-input', `${path} has no commit ${ref}.`, 'Check --ref, or fetch that commit.');
  const branch = (await ask('symbolic-ref', 'refs/remotes/origin/HEAD')) || (await ask('symbolic-ref', 'HEAD'));
  const folder = basename(from.replace(/\/?\.git$/, ''));
  return {
    name: `playground/${folder.toLowerCase().replace(/[^\w.-]+/g, '-')}`,
    from,
    ref: commit,
    defaultBranch: branch.replace(/^refs\/(?:remotes\/origin|heads)\//, '') || 'main',
  };
}
