import { DIFF_TREE } from './change.ts';
import { git, splitNul } from './git.ts';
import { type Commit, readCommits } from './history.ts';

/** A run of lines that one commit added to one file. */
export interface AddedLines {
  commit: string;
  path: string;
  firstLine: number;
  lines: string[];
}

export interface AddedFile {
  commit: string;
  path: string;
}

export interface Unpublished {
  commits: Commit[];
  addedFiles: AddedFile[];
  addedLines: AddedLines[];
}

const COMMIT_LINE = /^[0-9a-f]{40,64}$/;
const HUNK_HEADER = /^(@{2,}) [-\d, ]+ \+(\d+)/;

/**
 * All that pushing `head` would make public, commit by commit, since what a later commit deletes is published too.
 * A merge counts for what it adds to all of its parents.
 */
export async function unpublishedIn(checkout: string, head: string): Promise<Unpublished> {
  const commits = await readCommits(checkout, [head, '--not', '--remotes']);
  const input = commits.map(({ sha }) => `${sha}\n`).join('');
  const diff = (...flags: string[]): Promise<string> =>
    git(checkout, [...DIFF_TREE, '--stdin', '--root', '--cc', ...flags], { input });
  const [names, patch] = await Promise.all([diff('--name-status', '-z'), diff('--patch', '--text', '--unified=0')]);
  return { commits, addedFiles: parseAddedFiles(splitNul(names)), addedLines: parseAddedLines(patch) };
}

function parseAddedFiles(fields: string[]): AddedFile[] {
  const files: AddedFile[] = [];
  let commit = '';
  for (let position = 0; position < fields.length; position++) {
    const field = fields[position] ?? '';
    if (COMMIT_LINE.test(field)) {
      commit = field;
      continue;
    }
    // A rename has a score and two paths. In a merge there is a letter for each parent, and one path.
    position += /^R\d+$/.test(field) ? 2 : 1;
    if (/^[AR]+\d*$/.test(field)) files.push({ commit, path: fields[position] ?? '' });
  }
  return files;
}

function parseAddedLines(patch: string): AddedLines[] {
  const hunks: AddedLines[] = [];
  const place = { commit: '', path: '' };
  /** A plus for each parent starts an added line. Undefined outside a hunk. */
  let added: string | undefined;
  for (const line of patch.split('\n')) {
    const [, ats, firstLine] = HUNK_HEADER.exec(line) ?? [];
    if (ats) {
      added = '+'.repeat(ats.length - 1);
      hunks.push({ ...place, firstLine: Number(firstLine), lines: [] });
    } else if (COMMIT_LINE.test(line)) place.commit = line;
    else if (line.startsWith('diff --')) added = undefined;
    else if (added === undefined && line.startsWith('+++ ')) place.path = line.replace(/^\+\+\+ "?b\/|"?\t?$/g, '');
    else if (added && line.startsWith(added)) hunks.at(-1)?.lines.push(line.slice(added.length));
  }
  return hunks;
}
