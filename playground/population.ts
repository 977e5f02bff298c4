// Repos of mixed health, for the finder. A repo's name starts with its kind, as in `team-3/slow-3`.
import { DAY, HOUR } from '../scripts/lib/time.ts';
import type { StandIn } from './github/stand-in.ts';
import type { Login, PullRequest, Repository } from './github/world/model.ts';
import type { NewRepo } from './github/world/repos.ts';
import { MAINTAINER, newThread } from './github/world/threads.ts';

interface Kind {
  settings?: NewRepo;
  policy?: string;
  /** A policy in the owner's `.github` repo. */
  ownersPolicy?: string;
  /** Days since anything was pushed, and since anything was merged. */
  idleDays?: number;
  mergedDaysAgo?: number;
  /** Hours until a maintainer replies. The merge takes four times as long. */
  replyHours?: number;
  /** Who sent the nth merged pull request. */
  author?: (n: number) => Login;
  issuesAreTaken?: boolean;
}

const BAN = 'We do not accept AI-generated contributions.';
const PULL_REQUESTS = 20;
const ISSUES = 15;

/** The first five pass every gate, the best first. Each of the others fails one. */
const KINDS: Record<string, Kind> = {
  welcoming: {},
  conditional: { policy: 'You may use AI tools, but you must disclose that in the pull request.' },
  guarded: { author: (n) => (n % 5 === 0 ? `outsider-${n}` : MAINTAINER) },
  taken: { issuesAreTaken: true },
  slow: { replyHours: 6 * 24 },
  mirror: { settings: { isMirror: true } },
  'no-pulls': { settings: { hasPullRequestsEnabled: false } },
  'no-forks': { settings: { forkingAllowed: false } },
  collaborators: { settings: { pullRequestCreationPolicy: 'COLLABORATORS_ONLY' } },
  limited: { settings: { interactionAbility: { limit: 'CONTRIBUTORS_ONLY' } } },
  list: { settings: { description: 'A curated list of command-line tools' } },
  idle: { idleDays: 45 },
  unmerged: { mergedDaysAgo: 45 },
  insular: { author: (n) => (n === 0 ? 'outsider' : MAINTAINER) },
  robotic: { author: (n) => (n % 2 === 0 ? 'dependabot[bot]' : MAINTAINER) },
  banning: { policy: BAN },
  inheriting: { ownersPolicy: BAN },
  closed: { policy: 'We do not accept pull requests.' },
};

/** Makes `count` repos with the topic `cli`, one kind after another. Later ones have more stars, healthy or not. */
export function seedPopulation(hub: StandIn, count: number, kinds = Object.keys(KINDS)): Repository[] {
  return Array.from({ length: count }, (_, n) => {
    const name = kinds[n % kinds.length] ?? '';
    const {
      settings,
      policy = 'Add a test with your change.',
      ownersPolicy,
      idleDays = 0,
      ...kind
    } = KINDS[name] ?? {};
    if (ownersPolicy) hub.createRepo(`team-${n}/.github`, { files: { 'CONTRIBUTING.md': ownersPolicy } });
    const repo = hub.createRepo(`team-${n}/${name}-${n}`, {
      files: { 'README.md': 'A tool.', ...(!ownersPolicy && { 'CONTRIBUTING.md': policy }) },
      language: 'Go',
      topics: ['cli'],
      stargazerCount: 3000 + 100 * n,
      pushedAt: earlier(hub, idleDays * DAY, () => hub.world.timestamp()),
      ...settings,
    });
    for (let serial = 0; serial < PULL_REQUESTS; serial++) recordMerge(hub, repo, serial, kind);
    seedIssues(hub, repo, ISSUES, kind.issuesAreTaken ? ['somebody'] : []);
    return repo;
  });
}

/** Bug reports of which every third is confirmed and invites a fix. */
export function seedIssues(hub: StandIn, repo: Repository, count: number, assignees: Login[] = []): void {
  for (let n = 0; n < count; n++) {
    earlier(hub, 5 * DAY + n * HOUR, () => {
      const issue = hub.openIssue(repo, { title: `Flag ${n} is ignored`, labels: ['kind/bug'], assignees });
      if (n % 3 === 0) hub.comment(issue, { body: 'Confirmed. A pull request is welcome.' });
    });
  }
}

/** Only the record, without commits: thousands of real merges would take minutes. */
function recordMerge(hub: StandIn, repo: Repository, serial: number, kind: Kind): void {
  const { replyHours = 4, mergedDaysAgo = 1, author = (n) => (n % 5 < 3 ? `outsider-${n}` : MAINTAINER) } = kind;
  earlier(hub, (mergedDaysAgo + serial) * DAY + 4 * replyHours * HOUR, () => {
    const pullRequest = hub.world.add<PullRequest>('PullRequest', () => ({
      ...newThread(hub.world, repo, 'pull', { title: `Change ${serial}`, author: author(serial) }),
      ...{ state: 'OPEN', isDraft: false, maintainerCanModify: true, reviews: [], reviewThreads: [] },
      ...{ baseRefName: repo.defaultBranch, baseRefOid: '', headRepository: null, headRefName: '', headRefOid: '' },
      ...{ mergedAt: null, mergedBy: null, mergeCommit: null },
    }));
    repo.threads.push(pullRequest);
    hub.clock.advance(replyHours * HOUR);
    hub.comment(pullRequest, { body: 'Thanks, looking.' });
    hub.clock.advance(3 * replyHours * HOUR);
    hub.close(pullRequest);
    Object.assign(pullRequest, { state: 'MERGED', mergedAt: pullRequest.closedAt, mergedBy: MAINTAINER });
  });
}

function earlier<T>({ clock }: StandIn, milliseconds: number, act: () => T): T {
  const offset = clock.now().getTime() - Date.now();
  clock.advance(-milliseconds);
  const result = act();
  clock.set(new Date(Date.now() + offset));
  return result;
}
