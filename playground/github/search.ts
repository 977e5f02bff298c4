import { Refusal, Unmodelled } from './errors.ts';
import { ordered } from './graphql/fields.ts';
import type { Login, Repository, Thread } from './world/model.ts';
import { isPullRequest, maySee, type World } from './world/world.ts';

/** Tests for each qualifier. The one named `words` takes what has no qualifier. */
type Qualifiers<T> = Record<string, (item: T, value: string) => boolean>;

const MAX_QUERY = 256;
/** Repeating any other qualifier narrows the search. */
const WIDENING = ['language', 'repo'];

const OF_REPOS: Qualifiers<Repository> = {
  language: ({ language }, name) => language?.toLowerCase() === name,
  topic: ({ topics }, name) => topics.includes(name),
  stars: ({ stargazerCount }, range) => stargazerCount > floorOf(range),
  archived: ({ isArchived }, wanted) => String(isArchived) === wanted,
};

const OF_THREADS: Qualifiers<Thread> = {
  words: ({ title, body, comments }, word) =>
    [title, body, ...comments.map((comment) => comment.body)].some((text) => text.toLowerCase().includes(word)),
  // Search does not follow a rename.
  repo: ({ repository }, name) => repository.nameWithOwner.toLowerCase() === name,
  is: (thread, what) => {
    if (what !== 'issue' && what !== 'pr') throw new Unmodelled(`the search term is:${what}`);
    return isPullRequest(thread) === (what === 'pr');
  },
};

/** Most stars first. Forks are left out, as on GitHub. */
export function searchRepos(world: World, viewer: Login, query: string): Repository[] {
  const repos = world.repos.filter((repo) => !repo.parent && maySee(repo, viewer));
  return matching(repos, query, OF_REPOS).sort((one, other) => other.stargazerCount - one.stargazerCount);
}

/** Newest first. */
export function searchThreads(world: World, viewer: Login, query: string): Thread[] {
  if (!/\bis:(?:issue|pr)\b/.test(query))
    throw new Refusal('UNPROCESSABLE', "Query must include 'is:issue' or 'is:pr'");
  const threads = world.repos.flatMap((repo) => (maySee(repo, viewer) ? repo.threads : []));
  return ordered(matching(threads, query, OF_THREADS), { field: 'CREATED_AT', direction: 'DESC' });
}

function matching<T>(items: T[], query: string, qualifiers: Qualifiers<T>): T[] {
  if (query.length > MAX_QUERY)
    throw new Refusal('UNPROCESSABLE', `The search is longer than ${MAX_QUERY} characters.`);
  const terms = [...query.toLowerCase().matchAll(/(-?)(?:([a-z]+):)?(?:"([^"]*)"|(\S+))/g)].map(
    ([, minus, name = 'words', quoted, bare = ''], index) => {
      const test = qualifiers[name];
      if (!test) throw new Unmodelled(`the search qualifier ${name}:`);
      const group = !minus && WIDENING.includes(name) ? name : index;
      return { group, holds: (item: T) => test(item, quoted ?? bare) !== Boolean(minus) };
    },
  );
  return items.filter((item) =>
    terms.every(({ group }) => terms.some((term) => term.group === group && term.holds(item))),
  );
}

function floorOf(range: string): number {
  if (!/^>\d+$/.test(range)) throw new Unmodelled(`the search term stars:${range}`);
  return Number(range.slice(1));
}
