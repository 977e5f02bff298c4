import { ACTOR, type ActorNode, toActor } from '../../github/actor.ts';
import type { GitHub } from '../../github/client.ts';
import { type Nodes, nodesOf } from '../../github/pages.ts';
import { requireRepository } from '../../github/queries.ts';
import { type Repo, splitRepo } from '../../lib/repo.ts';
import { splitLines } from '../../lib/text.ts';

export const SAMPLE_SIZE = 15;

/** High enough that a spell of backports does not pass for the place where work belongs. */
const USUAL_SHARE = 0.8;
const MIN_FOR_BASE = 5;

/** Many bots run under an ordinary account. */
export const BOT_NAME = /(?:\[bot\]|[-_ ](?:ro)?bot)$/i;

export interface MergedPullRequest {
  number: number;
  title: string;
  body: string;
  /** Of its first commit, since later ones answer the review. */
  subject: string;
  files: { path: string; isNew: boolean }[];
  /** What people other than its author wrote in their reviews. */
  comments: string[];
}

export interface Sample {
  defaultBranch: string;
  /** The branch into which nearly all of them were merged. It may be gone by now. */
  usualBase?: string;
  language: string | null;
  pullRequests: MergedPullRequest[];
}

interface NewComment {
  author: ActorNode;
  body: string;
}

interface PullRequestNode extends NewComment {
  number: number;
  title: string;
  baseRefName: string;
  commits: Nodes<{ commit: { message: string } }>;
  files: Nodes<{ path: string; changeType: string }> | null;
  reviews: Nodes<NewComment & { comments: Nodes<{ body: string }> }> | null;
}

interface RepositoryNode {
  defaultBranchRef: { name: string } | null;
  primaryLanguage: { name: string } | null;
  pullRequests: Nodes<PullRequestNode>;
}

const MERGED_PULL_REQUESTS = `
  query MergedPullRequests($owner: String!, $name: String!, $pageSize: Int!) {
    repository(owner: $owner, name: $name) {
      defaultBranchRef { name }
      primaryLanguage { name }
      pullRequests(states: [MERGED], first: $pageSize, orderBy: { field: CREATED_AT, direction: DESC }) {
        nodes {
          number title body baseRefName author ${ACTOR}
          commits(first: 1) { nodes { commit { message } } }
          files(first: 30) { nodes { path changeType } }
          reviews(first: 5) { nodes { author ${ACTOR} body comments(first: 5) { nodes { body } } } }
        }
      }
    }
  }`;

/** Asks for more than it keeps, since bots' updates and backports can be most of what a repo merges. */
export async function fetchSample(github: GitHub, repo: Repo): Promise<Sample> {
  const variables = { ...splitRepo(repo), pageSize: 3 * SAMPLE_SIZE };
  const answer = await github.queryPartial<{ repository: RepositoryNode | null }>(MERGED_PULL_REQUESTS, variables);
  const { defaultBranchRef, primaryLanguage, pullRequests } = requireRepository(repo, answer);
  const byPeople = nodesOf(pullRequests).filter(isByPerson);
  const into = (branch: string | undefined): PullRequestNode[] =>
    byPeople.filter(({ baseRefName }) => baseRefName === branch);
  const isUsual = (branch: string): boolean =>
    into(branch).length >= Math.max(MIN_FOR_BASE, USUAL_SHARE * byPeople.length);
  const usualBase = byPeople.map(({ baseRefName }) => baseRefName).find(isUsual);
  const typical = into(usualBase ?? defaultBranchRef?.name);
  return {
    defaultBranch: defaultBranchRef?.name ?? '',
    usualBase,
    language: primaryLanguage?.name ?? null,
    pullRequests: (typical.length > 0 ? typical : byPeople).slice(0, SAMPLE_SIZE).map(toMerged),
  };
}

function isByPerson({ author }: NewComment): boolean {
  return !BOT_NAME.test(toActor(author).login);
}

function toMerged({ number, title, body, author, commits, files, reviews }: PullRequestNode): MergedPullRequest {
  return {
    number,
    title,
    body,
    subject: splitLines(nodesOf(commits)[0]?.commit.message ?? title)[0] ?? '',
    files: nodesOf(files).map(({ path, changeType }) => ({ path, isNew: changeType === 'ADDED' })),
    comments: nodesOf(reviews)
      .filter((review) => isByPerson(review) && review.author?.login !== author?.login)
      .flatMap((review) => [review, ...nodesOf(review.comments)].map((comment) => comment.body)),
  };
}
