import { Failure } from '../../lib/errors.ts';
import type { Repo } from '../../lib/repo.ts';
import { asClause, splitLines } from '../../lib/text.ts';
import { SECOND } from '../../lib/time.ts';
import type { GitHub } from '../client.ts';
import { GitHubRefusal, GitHubUnavailable } from '../errors.ts';
import { PULL_REQUEST_FIELDS, type PullRequest, type PullRequestNode, toPullRequest } from '../pull-request.ts';
import { queryPullRequest } from '../queries.ts';
import type { ChangeState, EditPullRequest, OpenPullRequest, PullRequestSent } from './actions.ts';
import { fetchBranchFacts, openAmong, ownPullRequests } from './branch.ts';
import { requireOpen, Stopped } from './obstacle.ts';
import type { Finding, Kinds, Sending } from './sender.ts';

const BRANCH_WAITS = [1, 2, 4, 8].map((seconds) => seconds * SECOND);

const OPEN = mutationOf('OpenPullRequest', 'CreatePullRequest');
const EDIT = mutationOf('EditPullRequest', 'UpdatePullRequest');
const MARK_READY = mutationOf('MarkReady', 'MarkPullRequestReadyForReview');
const CONVERT_TO_DRAFT = mutationOf('ConvertToDraft', 'ConvertPullRequestToDraft');
const CLOSE = mutationOf('ClosePullRequest', 'ClosePullRequest');
export const PULL_REQUEST_KINDS = {
  'open-pull-request': { lookFor: lookForPullRequest, deed: () => 'open a pull request' },
  'mark-ready': { lookFor: lookForReady, deed: () => 'mark it ready for review' },
  'edit-pull-request': {
    lookFor: lookForEdit,
    deed: ({ baseBranch, title, body }) => {
      const parts = [title !== undefined && 'title', body !== undefined && 'description'].filter(Boolean);
      return baseBranch ? `change its base to ${baseBranch}` : `edit its ${parts.join(' and ')}`;
    },
    needsPerson: ({ baseBranch }) => baseBranch !== undefined,
  },
  'convert-to-draft': {
    lookFor: ({ github }, action) =>
      lookForUpdate(github, action, { mutation: CONVERT_TO_DRAFT, isDone: ({ isDraft }) => isDraft }),
    deed: () => 'convert it to a draft',
    needsPerson: () => true,
  },
  'close-pull-request': {
    lookFor: ({ github }, action) =>
      lookForUpdate(github, action, { mutation: CLOSE, isDone: ({ state }) => state === 'closed' }),
    deed: () => 'CLOSE it',
    needsPerson: () => true,
  },
} satisfies Partial<Kinds>;

/** Each reads the pull request back. */
function mutationOf(name: string, change: string): string {
  const field = change.charAt(0).toLowerCase() + change.slice(1);
  return `mutation ${name}($input: ${change}Input!) {
    sent: ${field}(input: $input) { pullRequest { ${PULL_REQUEST_FIELDS} } }
  }`;
}

async function lookForPullRequest({ github }: Sending, action: OpenPullRequest): Promise<Finding<PullRequestSent>> {
  const { repo, branch, baseBranch, title, body, draft, inRepo } = action;
  const facts = await fetchBranchFacts(github, repo, branch);
  const open = openAmong(ownPullRequests(facts, inRepo ? facts.repo : undefined));
  if (open) return { found: toSent(open) };
  const input = {
    repositoryId: facts.repoId,
    baseRefName: baseBranch,
    headRefName: inRepo ? branch : `${facts.login}:${branch}`,
    title,
    body,
    draft,
    maintainerCanModify: !inRepo,
  };
  return {
    send: () =>
      openOnceBranchShows(github, input).then(toSent, (error) => {
        throw obstacleToOpening(error, action) ?? error;
      }),
  };
}

function lookForReady({ github }: Sending, action: ChangeState): Promise<Finding<PullRequestSent>> {
  return lookForUpdate(github, action, {
    mutation: MARK_READY,
    isDone: ({ isDraft }) => !isDraft,
    obstacleOf: ({ said }, { url }) =>
      new Stopped(
        { is: 'ready-refused' },
        `GitHub did not let your token mark ${url} ready for review: ${asClause(said)}.`,
        'Press "Ready for review" on that page.',
      ),
  });
}

function lookForEdit({ github }: Sending, action: EditPullRequest): Promise<Finding<PullRequestSent>> {
  const { title, body, baseBranch } = action;
  return lookForUpdate(github, action, {
    mutation: EDIT,
    input: { title, body, baseRefName: baseBranch },
    isDone: (current) =>
      readsAs(current.title, title) && readsAs(current.body, body) && readsAs(current.baseBranch, baseBranch),
  });
}

export async function fetchCurrent(github: GitHub, repo: Repo, number: number): Promise<PullRequest> {
  return toPullRequest(await queryPullRequest(github, 'CurrentPullRequest', { repo, number }, PULL_REQUEST_FIELDS));
}

interface Update {
  mutation: string;
  input?: object;
  isDone: (current: PullRequest) => boolean;
  obstacleOf?: (refusal: GitHubRefusal, current: PullRequest) => Stopped;
}

async function lookForUpdate(
  github: GitHub,
  { repo, number }: ChangeState | EditPullRequest,
  { mutation, input, isDone, obstacleOf }: Update,
): Promise<Finding<PullRequestSent>> {
  const current = await fetchCurrent(github, repo, number);
  // Closing is the one change that is done once the pull request has ended.
  if (mutation !== CLOSE || !isDone(current)) requireOpen(current);
  if (isDone(current)) return { found: toSent(current) };
  return {
    send: async () => {
      const updated = await mutate(github, mutation, { pullRequestId: current.id, ...input }).catch((error) => {
        throw (error instanceof GitHubRefusal && obstacleOf?.(error, current)) || error;
      });
      if (isDone(updated)) return toSent(updated);
      throw new Failure('refused', `GitHub took the change but ${updated.url} does not show it.`, 'Look at it there.');
    },
  };
}

async function mutate(github: GitHub, mutation: string, input: object): Promise<PullRequest> {
  const { sent } = await github.mutate<{ sent: { pullRequest: PullRequestNode } }>(mutation, { input });
  return toPullRequest(sent.pullRequest);
}

/** The API can take seconds to learn of a branch just pushed. A refusal made nothing, so it is safe to repeat. */
async function openOnceBranchShows(github: GitHub, input: object): Promise<PullRequest> {
  for (const wait of BRANCH_WAITS) {
    try {
      return await mutate(github, OPEN, input);
    } catch (error) {
      if (!(error instanceof GitHubRefusal && /head sha can't be blank/i.test(error.said))) throw error;
      await github.timer.sleep(wait);
    }
  }
  return mutate(github, OPEN, input);
}

function obstacleToOpening(error: unknown, { repo, draft }: OpenPullRequest): Failure | undefined {
  if (!(error instanceof GitHubRefusal)) return undefined;
  // An earlier attempt arrived, so this is no sign that nothing is open.
  if (/pull request already exists/i.test(error.said)) {
    return new GitHubUnavailable('it has the pull request and does not list it yet');
  }
  if (draft && /draft pull requests are not supported/i.test(error.said)) {
    return new Stopped(
      { is: 'drafts-unsupported' },
      `${repo} does not offer draft pull requests.`,
      'Decide whether to open it ready for review.',
    );
  }
  if (!error.isForbidden && !error.isNotFound) return undefined;
  return new Stopped(
    { is: 'pull-request-refused' },
    `${repo} refused the pull request: ${asClause(error.said)}.`,
    'If your token is fine-grained, use `gh auth login`; otherwise the repo may cap open pull requests, so try later.',
  );
}

/** GitHub may trim a text and change its line ends. */
function readsAs(stored: string, wanted = stored): boolean {
  return splitLines(stored.trim()).join('\n') === splitLines(wanted.trim()).join('\n');
}

function toSent({ id, number, url, isDraft, head }: PullRequest): PullRequestSent {
  return { id, number, url, isDraft, head };
}
