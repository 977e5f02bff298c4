import { isSameLogin } from '../../../scripts/github/actor.ts';
import { Refusal } from '../errors.ts';
import { tipOf } from '../world/bare.ts';
import type { Comment, PullRequest, Repository, ReviewThread, Thread } from '../world/model.ts';
import { createPullRequest } from '../world/pull-requests.ts';
import { networkOf } from '../world/repos.ts';
import { reply } from '../world/reviews.ts';
import {
  addEvent,
  close,
  comment,
  edit,
  openIssue,
  requireAuthorOrWriter,
  requireState,
  requireTitle,
} from '../world/threads.ts';
import { ownerOf } from '../world/world.ts';
import type { Fields } from './fields.ts';
import { nodeOf } from './root.ts';

/** The arguments of a mutation are the fields of its `input`. */
export const Mutation: Fields<unknown> = {
  addComment: (_, { subjectId, body }, context) => {
    const thread = nodeOf<Thread>(context, subjectId, 'Issue', 'PullRequest');
    return { commentEdge: { node: comment(context.world, thread, { body, author: context.viewer }) } };
  },

  updateIssueComment: (_, { id, body }, context) => {
    const issueComment = nodeOf<Comment>(context, id, 'IssueComment');
    edit(context.world, issueComment, { body, by: context.viewer });
    return { issueComment };
  },

  addReaction: (_, { subjectId, content }, context) => {
    const subject = nodeOf<Comment>(context, subjectId, 'IssueComment');
    subject.reacted = { ...subject.reacted, [context.viewer]: content };
    return { subject };
  },

  addPullRequestReviewThreadReply: (_, { pullRequestReviewThreadId, body }, context) => {
    const thread = nodeOf<ReviewThread>(context, pullRequestReviewThreadId, 'PullRequestReviewThread');
    return { comment: reply(context.world, thread, { body, author: context.viewer }) };
  },

  createIssue: (_, { repositoryId, title, body }, context) => {
    const repo = nodeOf<Repository>(context, repositoryId, 'Repository');
    return { issue: openIssue(context.world, repo, { title, body, author: context.viewer }) };
  },

  createPullRequest: (
    _,
    { repositoryId, headRefName, baseRefName, title, body, draft, maintainerCanModify },
    context,
  ) => {
    const { world, viewer } = context;
    const repo = nodeOf<Repository>(context, repositoryId, 'Repository');
    const [branch, owner = ownerOf(repo)] = headRefName.split(':').reverse();
    const headRepository = networkOf(world, repo).find((other) => isSameLogin(ownerOf(other), owner));
    if (!headRepository) throw new Refusal('UNPROCESSABLE', "Head repository can't be blank");
    const request = { author: viewer, headRepository, branch, base: baseRefName, title, body, maintainerCanModify };
    return { pullRequest: createPullRequest(world, repo, { ...request, isDraft: draft }) };
  },

  updatePullRequest: (_, { pullRequestId, title, body, baseRefName }, context) => {
    const { world, viewer } = context;
    const pullRequest = nodeOf<PullRequest>(context, pullRequestId, 'PullRequest');
    requireAuthorOrWriter(pullRequest, viewer, 'UpdatePullRequest');
    requireTitle(title ?? pullRequest.title);
    if (baseRefName) {
      const baseRefOid = tipOf(pullRequest.repository, baseRefName);
      if (!baseRefOid) throw new Refusal('UNPROCESSABLE', `Proposed base branch '${baseRefName}' was not found`);
      Object.assign(pullRequest, { baseRefName, baseRefOid });
    }
    if (typeof body === 'string') edit(world, pullRequest, { body, by: viewer });
    Object.assign(pullRequest, { title: title ?? pullRequest.title, updatedAt: world.timestamp() });
    return { pullRequest };
  },

  convertPullRequestToDraft: (_, { pullRequestId }, context) => {
    const pullRequest = nodeOf<PullRequest>(context, pullRequestId, 'PullRequest');
    requireAuthorOrWriter(pullRequest, context.viewer, 'ConvertPullRequestToDraft');
    requireState(pullRequest, 'OPEN');
    return { pullRequest: Object.assign(pullRequest, { isDraft: true, updatedAt: context.world.timestamp() }) };
  },

  closePullRequest: (_, { pullRequestId }, context) => {
    const pullRequest = nodeOf<PullRequest>(context, pullRequestId, 'PullRequest');
    requireAuthorOrWriter(pullRequest, context.viewer, 'ClosePullRequest');
    close(context.world, pullRequest, { by: context.viewer });
    return { pullRequest };
  },

  markPullRequestReadyForReview: (_, { pullRequestId }, context) => {
    const pullRequest = nodeOf<PullRequest>(context, pullRequestId, 'PullRequest');
    requireAuthorOrWriter(pullRequest, context.viewer, 'MarkPullRequestReadyForReview');
    requireState(pullRequest, 'OPEN');
    if (pullRequest.isDraft) addEvent(context.world, pullRequest, 'ReadyForReviewEvent', context.viewer);
    pullRequest.isDraft = false;
    return { pullRequest };
  },
};
