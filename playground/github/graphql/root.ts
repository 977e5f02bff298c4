import { isSameLogin } from '../../../scripts/github/actor.ts';
import { found } from '../errors.ts';
import { searchRepos, searchThreads } from '../search.ts';
import type { Account, Node, Repository } from '../world/model.ts';
import { isPullRequest, maySee } from '../world/world.ts';
import { type Context, type Fields, Listing, selected } from './fields.ts';

export const Query: Fields<unknown> = {
  viewer: (_, __, { viewer }) => viewer,
  repository: (_, { owner, name }, { world, viewer }) => {
    const repo = world.findRepo(`${owner}/${name}`);
    const visible = repo && maySee(repo, viewer) ? repo : undefined;
    return found(visible, `Could not resolve to a Repository with the name '${owner}/${name}'.`);
  },
  node: (_, { id }, context) => nodeOf(context, id),
  search: (_, { type, query }, { world, viewer }) => {
    const hits = (type === 'REPOSITORY' ? searchRepos : searchThreads)(world, viewer, query);
    return new Listing(hits.slice(0, 1000), {
      [type === 'REPOSITORY' ? 'repositoryCount' : 'issueCount']: hits.length,
    });
  },
};

export const User: Fields<Account> = {
  issues: ({ login }, args, { world }) =>
    selected(
      world.repos
        .flatMap(({ threads }) => threads)
        .filter((one) => !isPullRequest(one) && isSameLogin(one.author, login)),
      args,
    ),
  pullRequests: ({ login }, args, { world }) =>
    selected(
      world.pullRequests().filter(({ author }) => isSameLogin(author, login)),
      args,
    ),
};

/** With `types`, a node of any other type is not found. */
export function nodeOf<T extends Node>({ world, viewer }: Context, id: string, ...types: T['__typename'][]): T {
  const node = world.nodes.get(id) as (T & { repository?: Repository }) | undefined;
  const repo = node?.__typename === 'Repository' ? (node as Node as Repository) : node?.repository;
  const fits = node && (types.length === 0 || types.includes(node.__typename)) && (!repo || maySee(repo, viewer));
  return found(fits ? node : undefined, `Could not resolve to a node with the global id of '${id}'`);
}
