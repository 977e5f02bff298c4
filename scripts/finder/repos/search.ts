import type { Candidate, Search } from '../../../schemas/types/finder_cache.ts';
import { ACCESS_FIELDS, type Access, whyClosedToPullRequests } from '../../github/access.ts';
import type { GitHub } from '../../github/client.ts';
import { isUnanswered, queryRefusal } from '../../github/errors.ts';
import { type Nodes, nodesOf } from '../../github/pages.ts';
import type { Bind } from '../../github/queries.ts';
import { buildQuery } from '../../github/queries.ts';
import { parseRepo, splitRepo } from '../../lib/repo.ts';
import { DAY, elapsed } from '../../lib/time.ts';
import { inBatches, queryBatch } from './batches.ts';
import { Pace } from './pace.ts';

export const ACTIVE_DAYS = 30;

const MAX_CANDIDATES = 100;
/** Topics overlap and some have few hits, so each query is asked for more than its share. */
const MAX_HITS_READ = 200;
/** Searches are slow, and GitHub cuts a request off after 10 seconds. */
const SEARCH_BATCH = 5;
const SMALLEST_PAGE = 10;

const LIST_TOPIC = /^(?:awesome-lists?|curated-lists?)$/;
const LIST_DESCRIPTION = /\bcurated (?:list|collection)\b|\b(?:list|collection) of awesome\b/i;

interface HitNode extends Access {
  nameWithOwner: string;
  description: string | null;
  stargazerCount: number;
  pushedAt: string | null;
  primaryLanguage: { name: string } | null;
  repositoryTopics: Nodes<{ topic: { name: string } }>;
}

type Results = Nodes<HitNode> & { repositoryCount: number; pageInfo?: { hasNextPage: boolean; endCursor: string } };
type Answer = { viewer: { login: string } } & Record<`q${number}`, Results | null>;

const HIT_FIELDS = `
  nameWithOwner description stargazerCount pushedAt ${ACCESS_FIELDS}
  primaryLanguage { name }
  repositoryTopics(first: 20) { nodes { topic { name } } }`;

/** Runs the queries, and applies the gates that need nothing more. */
export async function searchRepos(
  github: GitHub,
  queries: string[],
  now: Date,
  pace: Pace,
): Promise<Pick<Search, 'viewer' | 'hits' | 'candidates'>> {
  const first = Math.min(MAX_CANDIDATES, Math.ceil(MAX_HITS_READ / queries.length));
  const { viewer, results } = await searchAll(github, queries, pace, first, HIT_FIELDS);
  const ranked = results.flatMap((result) => nodesOf(result).map((hit, place) => ({ hit, place })));
  // Interleaving the queries' hits keeps one broad topic from crowding out the others.
  const interleaved = new Map(ranked.sort((a, b) => a.place - b.place).map(({ hit }) => [hit.nameWithOwner, hit]));
  return {
    viewer,
    hits: results.reduce((sum, { repositoryCount }) => sum + repositoryCount, 0),
    candidates: [...interleaved.values()].slice(0, MAX_CANDIDATES).map((hit) => toCandidate(hit, now)),
  };
}

export async function countHits(github: GitHub, queries: string[]): Promise<number[]> {
  return (await searchAll(github, queries, new Pace(github.timer), 1)).results.map(
    ({ repositoryCount }) => repositoryCount,
  );
}

/**
 * Every query must be answered, since a list made without one of them would look complete. One that times out is read
 * in smaller pages.
 */
async function searchAll(
  github: GitHub,
  queries: string[],
  pace: Pace,
  wanted: number,
  hit = '__typename',
): Promise<{ viewer: string; results: Results[] }> {
  const answers = new Map<string, Results>();
  const queue = [...queries];
  let pageSize = wanted;
  let viewer = '';

  async function read(batch: string[]): Promise<void> {
    const cursors = batch.map((query) => answers.get(query)?.pageInfo?.endCursor);
    const data = await searchPages(github, batch, { cursors, pageSize, hit }).catch((error) => {
      if (!isUnanswered(error) || batch.length > 1 || pageSize <= SMALLEST_PAGE) throw error;
      pageSize = SMALLEST_PAGE;
      queue.push(...batch);
    });
    if (!data) return;
    viewer = data.viewer.login;
    for (const [n, query] of batch.entries()) {
      const page = data[`q${n}`] as Results;
      const hits = page.nodes ?? [];
      const nodes = [...(answers.get(query)?.nodes ?? []), ...hits].slice(0, wanted);
      answers.set(query, { ...page, nodes });
      if (nodes.length === wanted || hits.length === 0 || !page.pageInfo?.hasNextPage) continue;
      // The client has halved the page to get this answer.
      pageSize = Math.min(pageSize, hits.length);
      queue.push(query);
    }
  }

  const [failure] = await inBatches(queue, { size: SEARCH_BATCH, read }, pace);
  if (failure) throw failure;
  return { viewer, results: queries.flatMap((query) => answers.get(query) ?? []) };
}

async function searchPages(
  github: GitHub,
  queries: string[],
  { cursors, pageSize, hit }: { cursors: (string | undefined)[]; pageSize: number; hit: string },
): Promise<Answer> {
  const selection = (bind: Bind): string[] =>
    queries.map((query, n) => {
      const after = cursors[n] ? `after: ${bind(cursors[n])}` : '';
      return `q${n}: search(type: REPOSITORY, query: ${bind(query)}, first: $pageSize ${after}) {
        repositoryCount pageInfo { hasNextPage endCursor } nodes { ... on Repository { ${hit} } }
      }`;
    });
  const query = buildQuery('SearchRepos', (bind) => ['viewer { login }', ...selection(bind)], { pageSize });
  const { data, errors } = await queryBatch<Answer>(github, queries.length, query);
  const isLost = (page: Results | null | undefined): boolean =>
    !page || (errors.length > 0 && page.repositoryCount > 0 && nodesOf(page).length === 0);
  // An organisation can hide its repos from a token. Any other gap would shorten the list unnoticed.
  const hasGap = errors.some(({ type }) => type !== 'FORBIDDEN') || queries.some((_, n) => isLost(data[`q${n}`]));
  if (hasGap) throw queryRefusal(errors);
  return data;
}

function toCandidate(hit: HitNode, now: Date): Candidate {
  const candidate = {
    repo: parseRepo(hit.nameWithOwner),
    stars: hit.stargazerCount,
    language: hit.primaryLanguage?.name ?? null,
    topics: nodesOf(hit.repositoryTopics).map(({ topic }) => topic.name),
    description: hit.description,
  };
  const [closed] = whyClosedToPullRequests(hit);
  if (closed) return { ...candidate, dropped: closed };
  if (isCuratedList(candidate)) return { ...candidate, dropped: 'it is a curated list' };
  const isIdle = hit.pushedAt !== null && elapsed(hit.pushedAt, now) > ACTIVE_DAYS * DAY;
  return isIdle ? { ...candidate, dropped: `it has had no push in ${ACTIVE_DAYS} days` } : candidate;
}

/** A name is not enough: `awesome-print` is a library. */
function isCuratedList({ repo, topics, language, description }: Candidate): boolean {
  if (topics.some((topic) => LIST_TOPIC.test(topic)) || LIST_DESCRIPTION.test(description ?? '')) return true;
  const soundsLikeOne = /\b(?:list|collection|resources)\b/i.test(description ?? '') || topics.includes('awesome');
  return splitRepo(parseRepo(repo)).name.startsWith('awesome-') && (soundsLikeOne || language === null);
}
