import { setTimeout } from 'node:timers/promises';
import type { Remote } from '../git/remote.ts';
import type { Repo } from '../lib/repo.ts';
import { type Clock, elapsed, SECOND, systemClock } from '../lib/time.ts';
import { GitHubUnavailable, passingFailure, type QueryError, queryRefusal, RateLimited } from './errors.ts';
import { currentHost, type Host } from './host.ts';
import { findToken } from './token.ts';
import { openTransport, type Transport, type Variables } from './transport.ts';

const RETRY_DELAYS = [0.25 * SECOND, SECOND];
const LONGEST_WAIT = 15 * SECOND;
const WRITE_INTERVAL = SECOND;

export interface Timer {
  now: Clock;
  sleep: (milliseconds: number) => Promise<unknown>;
}

export interface PartialAnswer<T> {
  /** A field that failed is null, and `errors` gives its path. */
  data: T;
  errors: QueryError[];
}

export type Conditional<T> = { changed: false } | { changed: true; data: T; etag?: string };

/** Makes no request. */
export async function connect(timer: Timer = { now: systemClock, sleep: setTimeout }): Promise<GitHub> {
  const host = currentHost();
  const token = await findToken(host);
  return new GitHub(host, token, await openTransport(host, token, timer.now), timer);
}

/** Reads retry and writes do not. Outside values travel only as variables and parameters. */
export class GitHub {
  readonly #token: string;
  readonly #send: Transport;
  #lastWrite = 0;

  constructor(
    readonly host: Host,
    token: string,
    send: Transport,
    readonly timer: Timer,
  ) {
    this.#token = token;
    this.#send = send;
  }

  /** A getter, so that printing the client does not print the token. */
  get token(): string {
    return this.#token;
  }

  /** What git needs to reach a repo. */
  remote(repo: Repo): Remote {
    return { url: `${this.host.serverUrl}/${repo}.git`, token: this.#token };
  }

  /** Runs a named GraphQL query, and throws on any error in the answer. */
  async query<T>(document: string, variables: Variables = {}): Promise<T> {
    return whole(await this.queryPartial<T>(document, variables));
  }

  /**
   * For batches, in which one missing repo must not fail the rest. GitHub cuts off a slow query, so a variable named
   * `pageSize` is halved for each retry.
   */
  queryPartial<T>(document: string, variables: Variables = {}): Promise<PartialAnswer<T>> {
    const { pageSize } = variables;
    return this.#retried((outages) => {
      const smaller = typeof pageSize === 'number' && { pageSize: Math.ceil(pageSize / 2 ** outages) };
      return this.#graphql<T>(document, { ...variables, ...smaller });
    });
  }

  /** For a caller that would rather ask for less than have GitHub spend the same time again. */
  queryOnce<T>(document: string, variables: Variables): Promise<PartialAnswer<T>> {
    return this.#graphql<T>(document, variables);
  }

  /** A REST read, such as `get('/repos/{owner}/{name}', splitRepo(repo))`. Other parameters go in the query string. */
  async get<T>(path: string, parameters: Variables = {}): Promise<T> {
    return (await this.#retried(() => this.#send<T>(`GET ${path}`, parameters))).data;
  }

  /** The token's account. Only classic and OAuth tokens have scopes. */
  async user(): Promise<{ login: string; scopes?: string[] }> {
    const { data, headers } = await this.#retried(() => this.#send<{ login: string }>('GET /user', {}));
    return { login: data.login, scopes: headers['x-oauth-scopes']?.toString().split(/,\s*/) };
  }

  /** A REST read that uses no rate limit while `etag` still holds. */
  async getIfChanged<T>(path: string, parameters: Variables, etag: string | undefined): Promise<Conditional<T>> {
    const request = { ...parameters, headers: etag ? { 'if-none-match': etag } : {} };
    const { status, headers, data } = await this.#retried(() => this.#send<T>(`GET ${path}`, request));
    if (status === 304) return { changed: false };
    return { changed: true, data, etag: headers.etag?.toString() };
  }

  /** A REST write. Only the outbox may call this. */
  write<T>(route: string, parameters: Variables): Promise<T> {
    return this.#paced(async () => (await this.#send<T>(route, parameters)).data);
  }

  /** A GraphQL write. Only the outbox may call this. */
  mutate<T>(document: string, variables: Variables): Promise<T> {
    return this.#paced(async () => whole(await this.#graphql<T>(document, variables)));
  }

  async #graphql<T>(query: string, variables: Variables): Promise<PartialAnswer<T>> {
    const reply = await this.#send<Partial<PartialAnswer<T>>>(`POST ${this.host.graphqlUrl}`, { query, variables });
    const { data, errors = [] } = reply.data ?? {};
    const passing = passingFailure(errors, reply.headers, this.timer.now());
    if (passing) throw passing;
    if (data) return { data, errors };
    const reduced = withoutUnknownFields(query, errors);
    if (reduced !== query) return this.#graphql(reduced, variables);
    throw errors.length > 0 ? queryRefusal(errors) : new GitHubUnavailable('its answer held no data');
  }

  async #retried<T>(read: (outages: number) => Promise<T>): Promise<T> {
    let outages = 0;
    for (const delay of RETRY_DELAYS) {
      try {
        return await read(outages);
      } catch (error) {
        if (!(error instanceof GitHubUnavailable)) throw error;
        const wait = error instanceof RateLimited ? -elapsed(error.retryAt, this.timer.now()) : delay;
        if (wait > LONGEST_WAIT) throw error;
        if (!(error instanceof RateLimited)) outages++;
        await this.timer.sleep(Math.max(wait, delay));
      }
    }
    return read(outages);
  }

  async #paced<T>(write: () => Promise<T>): Promise<T> {
    const wait = this.#lastWrite + WRITE_INTERVAL - this.timer.now().getTime();
    if (wait > 0) await this.timer.sleep(Math.min(wait, WRITE_INTERVAL));
    try {
      return await write();
    } finally {
      this.#lastWrite = this.timer.now().getTime();
    }
  }
}

function whole<T>({ data, errors }: PartialAnswer<T>): T {
  if (errors.length > 0) throw queryRefusal(errors);
  return data;
}

/** GitHub Enterprise Server may lack these and their features, and refuses the whole of a query that names one. */
const OPTIONAL_FIELDS = ['interactionAbility', 'hasPullRequestsEnabled', 'pullRequestCreationPolicy', 'issueType'];

/** The query less the optional fields that the errors call unknown. */
function withoutUnknownFields(query: string, errors: QueryError[]): string {
  return OPTIONAL_FIELDS.filter((field) =>
    errors.some(({ message }) => message.startsWith(`Field '${field}' doesn't exist`)),
  ).reduce((rest, field) => rest.replace(new RegExp(String.raw`\b${field}\b(?: \{[^{}]*\})?`, 'g'), ''), query);
}
