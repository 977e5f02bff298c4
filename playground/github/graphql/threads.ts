import { gitOnce, mergedTree } from '../world/bare.ts';
import type * as Model from '../world/model.ts';
import { closes, issuesClosedBy, mentions } from '../world/references.ts';
import { hunkAt, isOutdated, showsTo } from '../world/reviews.ts';
import { associationOf, isPullRequest, mayPush, ownerOf, type World } from '../world/world.ts';
import type { Fields } from './fields.ts';
import { commitsIn } from './git-objects.ts';

interface ChangedFile {
  path: string;
  additions: number;
  deletions: number;
  changeType: string;
}

const CHANGE_TYPES: Record<string, string> = { A: 'ADDED', D: 'DELETED', R: 'RENAMED' };

const Post: Fields<Model.Post> = {
  authorAssociation: ({ repository, author }) => associationOf(repository, author),
  viewerDidAuthor: ({ author }, _, { viewer }) => author === viewer,
  publishedAt: ({ createdAt }) => createdAt,
  fullDatabaseId: ({ databaseId }) => String(databaseId),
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
  isCrossRepository: ({ repository, headRepository }) => repository !== headRepository,
  headRepositoryOwner: ({ headRepository }) => headRepository && ownerOf(headRepository),
  closingIssuesReferences: issuesClosedBy,
  commits: ({ repository, baseRefOid, headRefOid }) =>
    commitsIn(repository, ['--reverse', `${baseRefOid}..${headRefOid}`]).map((commit) => ({ commit })),
  files: changedFiles,
  changedFiles: (pullRequest) => changedFiles(pullRequest).length,
  additions: (pullRequest) => changedFiles(pullRequest).reduce((sum, { additions }) => sum + additions, 0),
  deletions: (pullRequest) => changedFiles(pullRequest).reduce((sum, { deletions }) => sum + deletions, 0),
  reviews: ({ reviews }, { states }, { viewer }) =>
    reviews.filter((review) => (!states || states.includes(review.state)) && showsTo(viewer, review)),
  reviewThreads: ({ reviewThreads }, _, { viewer }) =>
    reviewThreads.filter((thread) => shownComments(thread, viewer).length > 0),
  latestOpinionatedReviews: latestOpinions,
  reviewDecision: (pullRequest) => {
    const opinions = latestOpinions(pullRequest).filter(({ repository, author }) => mayPush(repository, author));
    return ['CHANGES_REQUESTED', 'APPROVED'].find((verdict) => opinions.some(({ state }) => state === verdict)) ?? null;
  },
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
  isOutdated,
  comments: (thread, _, { viewer }) => shownComments(thread, viewer),
  line: (thread) => (isOutdated(thread) ? null : thread.line),
  originalLine: ({ line }) => line,
  viewerCanResolve: ({ repository, pullRequest, isResolved }, _, { viewer }) =>
    !isResolved && (pullRequest.author === viewer || mayPush(repository, viewer)),
};

export const PullRequestReviewComment: Fields<Model.ReviewComment> = {
  ...Post,
  path: ({ reviewThread }) => reviewThread.path,
  line: ({ reviewThread }) => (isOutdated(reviewThread) ? null : reviewThread.line),
  originalLine: ({ reviewThread }) => reviewThread.line,
  originalCommit: ({ reviewThread }) => reviewThread.originalCommit,
  outdated: ({ reviewThread }) => isOutdated(reviewThread),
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

function latestOpinions({ reviews }: Model.PullRequest): Model.Review[] {
  const opinions = reviews.filter(({ state }) => state !== 'COMMENTED' && state !== 'PENDING');
  return [...new Map(opinions.map((review) => [review.author, review])).values()];
}

function changedFiles({ repository, baseRefOid, headRefOid }: Model.PullRequest): ChangedFile[] {
  const output = gitOnce(repository.dir, ['diff', '--raw', '--numstat', '-z', `${baseRefOid}...${headRefOid}`]);
  const kinds = [...output.matchAll(/(?<=^|\0):\d{6} \d{6} \w+ \w+ ([A-Z])/g)].map(([, kind = '']) => kind);
  const counts = [...output.matchAll(/(?<=\0)([\d-]+)\t([\d-]+)\t(?:\0[^\0]+\0)?([^\0]+)/g)];
  return counts.map(([, added, removed, path = ''], index) => ({
    path,
    additions: Number(added) || 0,
    deletions: Number(removed) || 0,
    changeType: CHANGE_TYPES[kinds[index] ?? ''] ?? 'MODIFIED',
  }));
}
