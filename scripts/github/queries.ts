// The shapes of query that many reads share, and the checks on their answers.

import { Failure } from '../lib/errors.ts';
import type { Repo } from '../lib/repo.ts';
import { splitRepo } from '../lib/repo.ts';
import type { GitHub, PartialAnswer } from './client.ts';
import { isUnanswered, type QueryError, queryRefusal } from './errors.ts';
import type { Variables } from './transport.ts';

/** An issue or a pull request. */
export interface Address {
  repo: Repo;
  number: number;
}

/** Gives the reference to a new variable that holds a value, so that outside names never enter a query's text. */
export type Bind = (value: string | number) => string;

const BATCH_SIZE = { usual: 25, least: 4 };

/** The document and the variables of a query whose fields depend on what is asked, as a batch's do. */
export function buildQuery(
  name: string,
  selection: (bind: Bind) => string[],
  { fragments = '', pageSize }: { fragments?: string; pageSize?: number } = {},
): [document: string, variables: Variables] {
  const variables: Variables = { pageSize };
  const parameters = pageSize ? ['$pageSize: Int!'] : [];
  const fields = selection((value) => {
    const variable = `v${parameters.length}`;
    variables[variable] = value;
    parameters.push(`$${variable}: ${typeof value === 'number' ? 'Int' : 'String'}!`);
    return `$${variable}`;
  });
  return [`query ${name}(${parameters.join(', ')}) { ${fields.join('\n')} } ${fragments}`, variables];
}

export function repositoryField(repo: Repo, bind: Bind): string {
  const { owner, name } = splitRepo(repo);
  return `repository(owner: ${bind(owner)}, name: ${bind(name)})`;
}

/** Some fields of one pull request. They may page by `$before`. */
export async function queryPullRequest<Node>(
  github: GitHub,
  name: string,
  { repo, number, before }: Address & { before?: string },
  selection: string,
): Promise<Node> {
  const cursor = selection.includes('$before') ? ', $before: String' : '';
  const { repository } = await github.query<{ repository: { pullRequest: Node } }>(
    `query ${name}($owner: String!, $name: String!, $number: Int!${cursor}) {
      repository(owner: $owner, name: $name) { pullRequest(number: $number) { ${selection} } }
    }`,
    { ...splitRepo(repo), number, before },
  );
  return repository.pullRequest;
}

/**
 * The same for many, in the order of their addresses, with nothing for one that could not be read. One request for
 * every 25, and smaller ones once GitHub has cut a query off.
 */
export async function queryPullRequests<Node>(
  github: GitHub,
  name: string,
  addresses: readonly Address[],
  selection: string,
): Promise<(Node | undefined)[]> {
  const nodes: (Node | undefined)[] = [];
  const fragments = `fragment Each on PullRequest { ${selection} }`;
  let size = BATCH_SIZE.usual;
  while (nodes.length < addresses.length) {
    const batch = addresses.slice(nodes.length, nodes.length + size);
    const fields = (bind: Bind): string[] =>
      batch.map(
        ({ repo, number }, n) =>
          `at${n}: ${repositoryField(repo, bind)} { pullRequest(number: ${bind(number)}) { ...Each } }`,
      );
    try {
      type Answer = Record<string, { pullRequest: Node | null } | null>;
      const { data } = await github.queryPartial<Answer>(...buildQuery(name, fields, { fragments }));
      nodes.push(...batch.map((_, n) => data[`at${n}`]?.pullRequest ?? undefined));
    } catch (error) {
      if (!isUnanswered(error) || batch.length <= BATCH_SIZE.least) throw error;
      size = Math.ceil(batch.length / 2);
    }
  }
  return nodes;
}

/** Throws if a field at or under `path` failed. One node of a list that is hidden from the token is harmless. */
export function requireNoGaps(errors: QueryError[], ...path: string[]): void {
  const gaps = errors.filter(
    ({ type, path: failed = [] }) =>
      path.every((step, depth) => failed[depth] === step) &&
      failed.every((step) => typeof step === 'string') &&
      !(type === 'NOT_FOUND' && failed.length === path.length),
  );
  if (gaps.length > 0) throw queryRefusal(gaps);
}

/** The `repository` of an answer, or the reason why there is none. */
export function requireRepository<T>(repo: Repo, { data, errors }: PartialAnswer<{ repository: T | null }>): T {
  if (data.repository) return data.repository;
  const others = errors.filter(({ type, path }) => type !== 'NOT_FOUND' && path?.[0] === 'repository');
  if (others.length > 0) throw queryRefusal(others);
  throw new Failure(
    'bad-input',
    `GitHub has no repo ${repo} that your account can see.`,
    'Check the spelling, and the account with `gh auth status`.',
  );
}
