import { commitIn, git, gitOnce, tryGit } from '../world/bare.ts';
import { checksOf, overallState } from '../world/checks.ts';
import type { GitObject, CheckRun as Job, Repository } from '../world/model.ts';
import type { Fields } from './fields.ts';

const TYPES: Record<string, GitObject['__typename']> = { commit: 'Commit', tree: 'Tree', blob: 'Blob' };
const MAX_TEXT = 512_000;

export const Commit: Fields<GitObject> = {
  message: (commit) => show(commit, '%B'),
  committedDate: (commit) => show(commit, '%cd'),
  author: (commit) => personOf(show(commit, '%an%n%ae')),
  history: ({ repository, oid }, { path }) => commitsIn(repository, [oid, '--', ...(path ? [path] : [])]),
  statusCheckRollup: ({ repository, oid }) => {
    const contexts = checksOf(repository, oid);
    return contexts.length > 0 ? { state: overallState(contexts), contexts } : null;
  },
};

export const CheckRun: Fields<Job> = {
  status: ({ conclusion }) => (conclusion ? 'COMPLETED' : 'IN_PROGRESS'),
  title: () => null,
};

export const Tree: Fields<GitObject> = {
  entries: ({ repository, oid }) =>
    [...gitOnce(repository.dir, ['ls-tree', '-z', oid]).matchAll(/\d+ (\w+) (\w+)\t([^\0]+)\0/g)].map(
      ([, type = '', oid, name]) => ({
        name,
        type,
        oid,
        object: type === 'commit' ? null : { __typename: TYPES[type], repository, oid },
      }),
    ),
};

export const Blob: Fields<GitObject> = {
  text: (blob) => {
    const text = contentOf(blob);
    return text.includes('\0') ? null : text.slice(0, MAX_TEXT);
  },
  isTruncated: (blob) => contentOf(blob).length > MAX_TEXT,
};

export function objectAt(repository: Repository, expression: string): GitObject | null {
  const answer = git(repository.dir, ['cat-file', '--batch-check'], `${expression}\n`);
  const [, oid = '', type = ''] = /^(\w+) (\w+) \d+$/.exec(answer) ?? [];
  const __typename = TYPES[type];
  return __typename ? { __typename, repository, oid } : null;
}

export function commitsIn(repository: Repository, selection: string[]): GitObject[] {
  return (gitOnce(repository.dir, ['rev-list', ...selection]).match(/\w+/g) ?? []).map((oid) =>
    commitIn(repository, oid),
  );
}

function show({ repository, oid }: GitObject, format: string): string {
  const date = '--date=format-local:%Y-%m-%dT%H:%M:%SZ';
  return gitOnce(repository.dir, ['show', '--no-patch', date, `--format=${format}`, oid], { TZ: 'UTC' }).trimEnd();
}

/** An address at example.com belongs to the account of that name. */
function personOf(nameAndEmail: string): object {
  const [name, email = ''] = nameAndEmail.split('\n');
  return { name, email, user: /^([\w-]+)@example\.com$/.exec(email)?.[1] ?? null };
}

function contentOf({ repository, oid }: GitObject): string {
  return tryGit(repository.dir, ['cat-file', 'blob', oid]).stdout;
}
