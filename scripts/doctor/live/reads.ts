// Every request by which the product reads GitHub, with the function that sends it. A test keeps the list whole.

import { fetchLongThreads, fetchOpenIssues } from '../../finder/issues/open-issues.ts';
import { examine } from '../../finder/repos/examine.ts';
import { Pace } from '../../finder/repos/pace.ts';
import { searchRepos } from '../../finder/repos/search.ts';
import type { GitHub } from '../../github/client.ts';
import { fetchDiscussion } from '../../github/discussion.ts';
import { fetchFailedOnBranch, fetchLog } from '../../github/failed-checks.ts';
import { fetchFeedback, fetchMergers } from '../../github/feedback.ts';
import { fetchIdentity, namesLeadingTo } from '../../github/identity.ts';
import { fetchIssue } from '../../github/issue.ts';
import { searchThreads } from '../../github/issue-search.ts';
import { fetchBranchFacts } from '../../github/outbox/branch.ts';
import { fetchOwnIssues } from '../../github/outbox/issues.ts';
import { fetchCurrent } from '../../github/outbox/pull-requests.ts';
import { fetchConversation, fetchReviewThread } from '../../github/outbox/threads.ts';
import { fetchOverviews, listOpenPullRequests } from '../../github/own-pull-requests.ts';
import { fetchPullRequest, fetchWorkflowRuns } from '../../github/pull-request.ts';
import { fetchRepo } from '../../github/repo.ts';
import { fetchSnapshots } from '../../github/snapshot.ts';
import { fetchClosing, fetchReplacedCommits } from '../../github/timeline.ts';
import { readFeed } from '../../invite/watch/feed.ts';
import { fetchOwnerDocuments } from '../../policy/owner.ts';
import { fetchSample } from '../../prepare/conventions/sample.ts';
import type { Samples } from './samples.ts';

export interface Read {
  requests: string[];
  /** Sends nothing where the repo has nothing to try it on. */
  send(github: GitHub, samples: Samples, now: Date): unknown;
}

type OnThread = (github: GitHub, repo: Samples['repo'], number: number) => Promise<unknown>;

const read = (requests: string | string[], send: Read['send']): Read => ({ requests: [requests].flat(), send });
const onIssue = (requests: string, send: OnThread): Read =>
  read(requests, (github, { repo, issue }) => issue && send(github, repo, issue));
const onPullRequest = (requests: string | string[], send: OnThread): Read =>
  read(requests, (github, { repo, pullRequest }) => pullRequest && send(github, repo, pullRequest));

const A_SEARCH = 'topic:cli language:go stars:>2000 archived:false';

export const READS: Read[] = [
  read('SearchRepos', (github, _, now) => searchRepos(github, [A_SEARCH], now, new Pace(github.timer))),
  read(['RepoHealth', 'RepoOpenings'], (github, { repo, viewer }, now) =>
    examine(github, [{ repo, stars: 0, language: null, topics: [], description: null }], {
      viewer,
      now,
      pace: new Pace(github.timer),
      onJudged() {},
      save() {},
    }),
  ),
  read('OpenIssues', (github, { repo }) => fetchOpenIssues(github, repo)),
  onIssue('LongThreads', (github, repo, number) => fetchLongThreads(github, repo, [number])),
  read('RepoFacts', (github, { repo, issue }) => fetchRepo(github, repo, issue)),
  read('Identity', (github, { repo }) => fetchIdentity(github, repo)),
  read('FormerNames', (github, { repo }) => namesLeadingTo(github, '', [repo])),
  onIssue('Issue', fetchIssue),
  read('SearchThreads', (github, { repo }) => searchThreads(github, repo, 'fix')),
  read('OwnIssues', (github, { repo }) => fetchOwnIssues(github, repo)),
  read('OwnerDocuments', (github, { repo }) => fetchOwnerDocuments(github, repo)),
  read('MergedPullRequests', (github, { repo }) => fetchSample(github, repo)),
  read('Branch', (github, { repo }) => fetchBranchFacts(github, repo, 'fix/typo')),
  onPullRequest('CurrentPullRequest', fetchCurrent),
  onPullRequest('PullRequest', fetchPullRequest),
  read('GET /repos/{owner}/{name}/actions/runs', (github, { repo, head }) => fetchWorkflowRuns(github, repo, head)),
  onPullRequest('Snapshots', (github, repo, number) => fetchSnapshots(github, [{ repo, number }])),
  read('OpenPullRequests', listOpenPullRequests),
  onPullRequest('Overviews', (github, repo, number) => fetchOverviews(github, [{ repo, number }])),
  read('Mergers', (github, { repo }) => fetchMergers(github, repo)),
  onPullRequest(['Feedback', 'EarlierReviews', 'EarlierThreads', 'EarlierComments', 'EarlierReplies'], fetchFeedback),
  onPullRequest('Conversation', (github, repo, number) => fetchConversation(github, { repo, number })),
  read('ReviewThread', (github, { repo, threadId }) => threadId && fetchReviewThread(github, { repo, threadId })),
  read('BranchChecks', (github, { repo, branch }) => fetchFailedOnBranch(github, repo, branch)),
  read('GET /repos/{owner}/{name}/actions/jobs/{id}/logs', (github, { repo, jobId }) =>
    fetchLog(github, repo, { name: 'job', jobId }),
  ),
  onPullRequest('Discussion', fetchDiscussion),
  read('GET /repos/{owner}/{name}/issues/comments', (github, { repo }) =>
    readFeed(github, repo, undefined, () => false),
  ),
  onPullRequest('ReplacedCommits', (github, repo, number) => fetchReplacedCommits(github, { repo, number })),
  onPullRequest('Closing', (github, repo, number) => fetchClosing(github, { repo, number })),
];
