import type { Candidate, Health } from '../../../schemas/types/finder_cache.ts';
import type { GitHub } from '../../github/client.ts';
import type { QueryError } from '../../github/errors.ts';
import { type IssueNode, type IssueThread, issueThreadFragment } from '../../github/issue.ts';
import type { Nodes } from '../../github/pages.ts';
import type { Bind } from '../../github/queries.ts';
import { buildQuery } from '../../github/queries.ts';
import { parseRepo, splitRepo } from '../../lib/repo.ts';
import type { PolicyDocument } from '../../policy/documents.ts';
import { demandOf } from '../../policy/enforce.ts';
import { rememberedBan } from '../../policy/remembered.ts';
import { scanPolicy } from '../../policy/scan.ts';
import { sortOut } from '../issues/merit.ts';
import { OPEN_AND_ACTIVE, wholeThreads } from '../issues/open-issues.ts';
import { type Batching, inBatches, queryBatch } from './batches.ts';
import { HEALTH_FRAGMENTS, type HealthNode, judgeHealth } from './health.ts';
import { AT_ONCE, type Pace } from './pace.ts';
import {
  LISTING_FRAGMENT,
  type ListingNode,
  type PolicyPaths,
  policyPaths,
  readDocuments,
  type TextsNode,
  textFields,
  withPath,
} from './policy-files.ts';

const HEALTH_BATCH = 7;
const ISSUES_BATCH = 5;
const ISSUES_PER_REPO = 15;
const COMMENTS_PER_ISSUE = 10;

export const BANS_AI = 'its policy bans work done with AI';

export interface Examination {
  viewer: string;
  now: Date;
  pace: Pace;
  /** Called now and then, since the process may be stopped while it waits. */
  save(): void;
  /** Gets a candidate as it was, and as it is now that it has been dropped or measured. */
  onJudged: (asked: Candidate, judged: Candidate) => void;
}

interface Survivor extends PolicyPaths {
  asked: Candidate;
  current: Candidate;
  health: Health;
}

type Answer<Repo, Owner> = Record<`repo${number}`, Repo | null> & Record<`owner${number}`, Owner | null>;

/** Checks pull requests first, then the policy and issues of those that pass. One that fails stays unjudged. */
export async function examine(github: GitHub, candidates: Candidate[], examination: Examination): Promise<void> {
  const { pace, save } = examination;
  const waiting = [...candidates];
  const survivors: Survivor[] = [];
  const health: Batching<Candidate> = {
    size: HEALTH_BATCH,
    read: async (batch) => void survivors.push(...(await checkHealth(github, batch, examination))),
  };
  const openings: Batching<Survivor> = {
    size: ISSUES_BATCH,
    read: (batch) => checkPolicyAndIssues(github, batch, examination).then(save),
  };
  // Some repos are judged to the end before more are begun, so that there is a list whenever the search ends.
  while (waiting.length > 0) {
    const begun = waiting.splice(0, AT_ONCE * health.size);
    await inBatches(begun, health, pace);
    const spare = waiting.length > 0 ? survivors.length % openings.size : 0;
    const due = survivors.splice(0, survivors.length - spare);
    await inBatches(due, openings, pace);
    if (begun.length + due.length > 0) return;
  }
}

async function checkHealth(github: GitHub, batch: Candidate[], { now, onJudged }: Examination): Promise<Survivor[]> {
  type RepoNode = HealthNode & ListingNode & { nameWithOwner: string };
  const query = buildQuery(
    'RepoHealth',
    (bind) => batch.map((asked, n) => repoAndOwner(asked, n, bind, 'nameWithOwner ...Health ...Listing', '...Listing')),
    { fragments: HEALTH_FRAGMENTS + LISTING_FRAGMENT },
  );
  const { data, errors } = await queryBatch<Answer<RepoNode, ListingNode>>(github, batch.length, query);
  return batch.flatMap((asked, n) => {
    const node = data[`repo${n}`];
    if (!node || errorsFor(n, errors).length > 0) return [];
    const repo = parseRepo(node.nameWithOwner);
    const current = repo === asked.repo ? asked : { ...asked, repo, renamed_from: asked.repo };
    const checked = judgeHealth(node, now);
    const paths = withPath(policyPaths(node, data[`owner${n}`] ?? null), rememberedBan(repo)?.path);
    if ('health' in checked) return { asked, current, ...checked, ...paths };
    onJudged(asked, { ...current, ...checked });
    return [];
  });
}

async function checkPolicyAndIssues(github: GitHub, batch: Survivor[], examination: Examination): Promise<void> {
  const issues = `issues(${OPEN_AND_ACTIVE}, first: ${ISSUES_PER_REPO}) { nodes { ...IssueThread } }`;
  const query = buildQuery(
    'RepoOpenings',
    (bind) =>
      batch.map(({ current, own, inherited }, n) =>
        repoAndOwner(current, n, bind, `${issues} ${textFields(own, bind)}`, textFields(inherited, bind)),
      ),
    { fragments: issueThreadFragment(COMMENTS_PER_ISSUE) },
  );
  type RepoNode = TextsNode & { issues: Nodes<IssueNode> };
  const { data, errors } = await queryBatch<Answer<RepoNode, TextsNode>>(github, batch.length, query);
  for (const [n, survivor] of batch.entries()) {
    const node = data[`repo${n}`];
    const faults = errorsFor(n, errors);
    if (!node?.issues.nodes || faults.some(({ path }) => path?.[1] !== 'issues')) continue;
    const threads = wholeThreads(node.issues.nodes, faults);
    if (threads.length < node.issues.nodes.length) continue;
    const { owner } = splitRepo(parseRepo(survivor.current.repo));
    const inherited = readDocuments(survivor.inherited, data[`owner${n}`], `${owner}/.github:`);
    const documents = [...readDocuments(survivor.own, node), ...inherited];
    examination.onJudged(survivor.asked, judge(survivor, documents, threads, examination));
  }
}

function judge(
  { current, health }: Survivor,
  documents: PolicyDocument[],
  threads: IssueThread[],
  { viewer, now }: Examination,
): Candidate {
  const scan = scanPolicy(documents);
  const { ai } = scan;
  if (ai === 'banned') return { ...current, dropped: BANS_AI };
  if (demandOf(scan, 'closed_to_outsiders')) {
    return { ...current, dropped: 'its policy refuses pull requests from outside' };
  }
  const reserveStarterIssues = demandOf(scan, 'no_ai_on_starter_issues') !== undefined;
  const { candidates } = sortOut(threads, { viewer, now, reserveStarterIssues, tried: new Set() });
  const urls = new Map(threads.map(({ number, url }) => [number, url]));
  const issues = candidates.map(({ number, title, score }) => ({ number, url: urls.get(number) ?? '', title, score }));
  const ban = rememberedBan(parseRepo(current.repo));
  const outdated = ban && !documents.some(ban.isStatedBy) && { outdated_ban: ban.metAt };
  return { ...current, findings: { health, ai, issues, ...outdated } };
}

function repoAndOwner({ repo }: Candidate, n: number, bind: Bind, ofRepo: string, ofOwner: string): string {
  const { owner, name } = splitRepo(parseRepo(repo));
  const login = bind(owner);
  return `repo${n}: repository(owner: ${login}, name: ${bind(name)}) { ${ofRepo} }
    ${ofOwner && `owner${n}: repository(owner: ${login}, name: ".github") { ${ofOwner} }`}`;
}

/** Most owners have no `.github` repo, which is no fault. An error without a path may concern any repo. */
function errorsFor(n: number, errors: QueryError[]): QueryError[] {
  return errors.filter(
    ({ type, path }) => !path || path[0] === `repo${n}` || (path[0] === `owner${n}` && type !== 'NOT_FOUND'),
  );
}
