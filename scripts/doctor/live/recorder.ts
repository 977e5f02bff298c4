// A client that notes how GitHub answered each request, since our functions pass over some refusals. It cannot write.
import { setTimeout } from 'node:timers/promises';
import { GitHub } from '../../github/client.ts';
import { type QueryError, queryRefusal } from '../../github/errors.ts';
import { currentHost } from '../../github/host.ts';
import { nodesOf, type Page } from '../../github/pages.ts';
import { findToken } from '../../github/token.ts';
import { openTransport, type Variables } from '../../github/transport.ts';
import { Failure } from '../../lib/errors.ts';
import { asClause } from '../../lib/text.ts';
import { systemClock } from '../../lib/time.ts';
import { type Diagnosis, type Finding, findingOf, ok, warning } from '../finding.ts';

type Lists = Record<'comments' | 'reviews', Page<unknown>> & { reviewThreads: Page<{ comments: Page<unknown> }> };

interface Body {
  data?: { repository?: { pullRequest?: Lists } };
  errors?: QueryError[];
}

export interface Recorder {
  github: GitHub;
  /** How the latest request of each name fared. A query goes by its own name, and a REST read by its route. */
  findings: Map<string, Finding>;
}

export async function connectRecorder(): Promise<Recorder> {
  const host = currentHost();
  const token = await findToken(host);
  const send = await openTransport(host, token, systemClock);
  const findings = new Map<string, Finding>();

  async function recorded<T>(route: string, parameters: Variables) {
    const name = route.startsWith('GET ') ? route : /^\s*query (\w+)/.exec(String(parameters.query))?.[1];
    if (!name) throw new Failure('internal', `A live check tried to write (${route}).`, 'Report this.');
    const sent = send<T>(route, parameters);
    findings.set(name, await findingOf(name, async () => diagnose((await sent).data as Body | undefined)));
    const reply = await sent;
    if (name === 'Feedback') claimEarlierPages((reply.data as Body).data?.repository?.pullRequest);
    return reply;
  }
  return { github: new GitHub(host, token, recorded, { now: systemClock, sleep: setTimeout }), findings };
}

/** Some queries ask for what may not exist, such as an owner's `.github` repo. */
function diagnose(body: Body | undefined): Diagnosis {
  const errors = body?.errors?.filter(({ type }) => type !== 'NOT_FOUND') ?? [];
  if (errors.some(({ type }) => type !== 'FORBIDDEN')) throw queryRefusal(errors);
  if (!errors[0]) return ok('GitHub answered.');
  return warning(
    `GitHub withheld a part: ${asClause(errors[0].message)}.`,
    "See the token's line in `superhuman doctor`.",
  );
}

/** Few pull requests have over 100 of anything, so the queries for earlier pages would otherwise go untried. */
function claimEarlierPages(lists: Lists | undefined): void {
  const [thread] = nodesOf(lists?.reviewThreads);
  for (const page of [lists?.comments, lists?.reviews, lists?.reviewThreads, thread?.comments]) {
    if (page?.pageInfo) page.pageInfo.hasPreviousPage = true;
  }
}
