import { gitOnce, mergedTree } from '../world/bare.ts';
import type * as Model from '../world/model.ts';
import { closes, mentions } from '../world/references.ts';
import { hunkAt, isOutdated, showsTo } from '../world/reviews.ts';
import { associationOf, isPullRequest, mayPush, type World } from '../world/world.ts';
import type { Fields } from './fields.ts';
import { commitsIn } from './git-objects.ts';

const CHANGE_TYPES: Record<string, string> = { A: 'ADDED', D: 'DELETED', R: 'RENAMED' };

const Post: Fields<Model.Post> = {
  authorAssociation: ({ repository, author }) => associationOf(repository, author),
  viewerDidAuthor: ({ author }, _, { viewer }) => author === viewer,
};

const Thread: Fields<Model.Thread> = {
  ...Post,
  closed: ({ state }) => state !== 'OPEN',
  labels: ({ labels }) => labels.map((name) => ({ name })),
  timelineItems: (thread, { itemTypes, since = '' }, { world }) =>
    timelineOf(world, thread).filter(
      ({ __typename, createdAt }) =>
        createdAt >= since && (!itemTypes || itemTypes.includes(__typename.replace(/\B[A-Z]/g, '_$&').toUpperCase())),
    ),
};

export const Issue: Fields<Model.Issue> = {
  ...Thread,
  closedByPullRequestsReferences: (issue, { includeClosedPrs }, { world }) =>
    world.pullRequests().filter((source) => closes(source, issue) && (includeClosedPrs || source.state !== 'CLOSED')),
};

export const PullRequest: Fields<Model.PullRequest> = {
  ...Thread,
  merged: ({ state }) => state === 'MERGED',
  mergeable: ({ repository, state, baseRefOid, headRefOid }, _, { world }) => {
    if (state !== 'OPEN' || !world.knowsMergeability) return 'UNKNOWN';
    return mergedTree(repository, baseRefOid, headRefOid) ? 'MERGEABLE' : 'CONFLICTING';
  },
  commits: ({ repository, baseRefOid, headRefOid }) =>
    commitsIn(repository, ['--reverse', `${baseRefOid}..${headRefOid}`]).map((commit) => ({ commit })),
  files: changedFiles,
  reviews: ({ reviews }, { states }, { viewer }) =>
    reviews.filter((review) => (!states || states.includes(review.state)) && showsTo(viewer, review)),
  reviewThreads: ({ reviewThreads }, _, { viewer }) =>
    reviewThreads.filter((thread) => shownComments(thread, viewer).length > 0),
};

export const IssueComment: Fields<Model.Comment> = {
  ...Post,
  pullRequest: ({ thread }) => (isPullRequest(thread) ? thread : null),
};

export const PullRequestReview: Fields<Model.Review> = {
  ...Post,
  authorCanPushToRepository: ({ repository, author }) => mayPush(repository, author),
};

export const PullRequestReviewThread: Fields<Model.ReviewThread> = {
  comments: (thread, _, { viewer }) => shownComments(thread, viewer),
  line: (thread) => (isOutdated(thread) ? null : thread.line),
};

export const PullRequestReviewComment: Fields<Model.ReviewComment> = {
  ...Post,
  path: ({ reviewThread }) => reviewThread.path,
  line: ({ reviewThread }) => (isOutdated(reviewThread) ? null : reviewThread.line),
  diffHunk: ({ reviewThread: { pullRequest, originalCommit, path, line } }) =>
    hunkAt(pullRequest, originalCommit.oid, path, line) ?? '',
};

function timelineOf(world: World, thread: Model.Thread): { __typename: string; createdAt: string }[] {
  const references = world.repos
    .flatMap(({ threads }) => threads.filter((source) => mentions(source, thread)))
    .map((source) => ({
      __typename: 'CrossReferencedEvent',
      source,
      actor: source.author,
      createdAt: source.createdAt,
      willCloseTarget: closes(source, thread),
      isCrossRepository: source.repository !== thread.repository,
    }));
  const own = [...thread.comments, ...thread.events, ...(isPullRequest(thread) ? thread.reviews : [])];
  return [...own.sort((one, other) => one.databaseId - other.databaseId), ...references].sort((one, other) =>
    one.createdAt.localeCompare(other.createdAt),
  );
}

function shownComments({ comments }: Model.ReviewThread, viewer: Model.Login): Model.ReviewComment[] {
  return comments.filter(({ pullRequestReview }) => showsTo(viewer, pullRequestReview));
}

function changedFiles({ repository, baseRefOid, headRefOid }: Model.PullRequest): object[] {
  const output = gitOnce(repository.dir, ['diff', '--name-status', '-z', `${baseRefOid}...${headRefOid}`]);
  // A rename gives the old path before the new.
  return [...output.matchAll(/(?:(R)\d+\0[^\0]+|([A-Z]))\0([^\0]+)\0/g)].map(([, renamed, kind = renamed, path]) => ({
    path,
    changeType: CHANGE_TYPES[kind ?? ''] ?? 'MODIFIED',
  }));
}
