import type { Health } from '../../../schemas/types/finder_cache.ts';
import { ACTOR, type ActorNode, type Association, toActor } from '../../github/actor.ts';
import { type Nodes, nodesOf } from '../../github/pages.ts';
import { FINISHED_FIELDS, type FinishedNode, fromOutsiders, hasLanded, mergeRecordOf } from '../../github/record.ts';
import { lastOfEach } from '../../lib/collections.ts';
import { DAY, elapsed, HOUR } from '../../lib/time.ts';
import { ACTIVE_DAYS } from './search.ts';

const LEAST_OUTSIDER_SHARE = 0.15;
/** A pull request that has waited less than this says nothing yet about how long a reply takes. */
const FAIR_WAIT = 2 * DAY;

interface ReplyNode {
  author: ActorNode;
  authorAssociation: Association;
  createdAt: string;
}

interface SampledNode extends FinishedNode {
  number: number;
  isDraft: boolean;
  createdAt: string;
  closedAt: string | null;
  comments?: Nodes<ReplyNode>;
  reviews?: Nodes<ReplyNode> | null;
}

export type HealthNode = Record<'merged' | 'finished' | 'open', Nodes<SampledNode>>;

const sample = (states: string, first: number, order: string): string =>
  `pullRequests(states: [${states}], first: ${first}, orderBy: { field: ${order}, direction: DESC })`;

// Merges have a sample of their own, since one sweep by a stale bot can fill the other with closed pull requests.
export const HEALTH_FRAGMENTS = `
  fragment Health on Repository {
    merged: ${sample('MERGED', 30, 'UPDATED_AT')} { nodes { ...Sampled } }
    finished: ${sample('MERGED, CLOSED', 20, 'UPDATED_AT')} { nodes { ...Sampled ...Replies } }
    open: ${sample('OPEN', 5, 'CREATED_AT')} { nodes { ...Sampled ...Replies } }
  }
  fragment Sampled on PullRequest { number isDraft createdAt closedAt ${FINISHED_FIELDS} }
  fragment Replies on PullRequest {
    comments(first: 5) { nodes { author ${ACTOR} authorAssociation createdAt } }
    reviews(first: 3) { nodes { author ${ACTOR} authorAssociation createdAt } }
  }`;

/** How a repo treats outsiders' pull requests, or the gate that it fails. */
export function judgeHealth(node: HealthNode, now: Date): { health: Health } | { dropped: string } {
  const listed = [node.merged, node.finished, node.open].flatMap(nodesOf);
  const all = lastOfEach(listed, ({ number }) => number);
  const outside = new Set(fromOutsiders(all));
  const merges = all.filter((pullRequest) => hasLanded(pullRequest) && !toActor(pullRequest.author).isBot);
  if (!merges.some(({ closedAt }) => closedAt !== null && elapsed(closedAt, now) <= ACTIVE_DAYS * DAY)) {
    return { dropped: `it has merged nobody's work in ${ACTIVE_DAYS} days` };
  }
  const outsideMerges = merges.filter((pullRequest) => outside.has(pullRequest));
  const share = outsideMerges.length / merges.length;
  if (share < LEAST_OUTSIDER_SHARE) return { dropped: 'under 15% of its merges come from outsiders' };

  const { merged, closed } = mergeRecordOf(nodesOf(node.finished).filter((pullRequest) => outside.has(pullRequest)));
  const awaitingReply = [...outside].filter(({ comments, isDraft }) => comments && !isDraft);
  return {
    health: {
      reply_hours: medianHours(awaitingReply.flatMap((pullRequest) => waitForReply(pullRequest, now) ?? [])),
      merge_hours: medianHours(outsideMerges.map((pullRequest) => lifetimeOf(pullRequest, now))),
      outsider_share: share,
      outsiders_merged: merged,
      outsiders_closed: closed,
    },
  };
}

/** An ending is a reply too, and silence counts for as long as it has lasted. Bots and passers-by do not count. */
function waitForReply(pullRequest: SampledNode, now: Date): number | undefined {
  const waits = [...nodesOf(pullRequest.comments), ...nodesOf(pullRequest.reviews)]
    .filter(({ author, authorAssociation }) => !toActor(author).isBot && authorAssociation !== 'NONE')
    .filter(({ author }) => author?.login !== pullRequest.author?.login)
    .map(({ createdAt }) => elapsed(pullRequest.createdAt, new Date(createdAt)));
  const lifetime = lifetimeOf(pullRequest, now);
  const isTooSoon = waits.length === 0 && pullRequest.state === 'OPEN' && lifetime < FAIR_WAIT;
  return isTooSoon ? undefined : Math.min(lifetime, ...waits);
}

function lifetimeOf({ createdAt, closedAt }: SampledNode, now: Date): number {
  return elapsed(createdAt, closedAt ? new Date(closedAt) : now);
}

function medianHours(durations: number[]): number | null {
  const median = durations.sort((a, b) => a - b)[Math.floor(durations.length / 2)];
  return median === undefined ? null : Math.max(0, median / HOUR);
}
