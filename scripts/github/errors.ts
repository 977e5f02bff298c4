import { Failure } from '../lib/errors.ts';
import { asClause } from '../lib/text.ts';
import { later, MINUTE, SECOND } from '../lib/time.ts';
import { GitHubUnavailable } from '../lib/unavailable.ts';

export { GitHubUnavailable };

/** The limit on creating content has words of its own, and no header. */
const SAYS_LIMIT = /rate limit|was submitted too quickly/i;
const CUT_OFF_TYPES = ['SERVICE_UNAVAILABLE', 'RESOURCE_LIMITS_EXCEEDED'];

export interface QueryError {
  /** Such as `NOT_FOUND` or `FORBIDDEN`. A fault in the query itself has none. */
  type?: string;
  message: string;
  path?: (string | number)[];
}

export type ResponseHeaders = Record<string, string | number | undefined>;

export class RateLimited extends GitHubUnavailable {
  constructor(readonly retryAt: string) {
    super('your rate limit is used up', `Try again after ${retryAt}.`);
  }
}

/** GitHub failed or took too long, which a rate limit is not. */
export function isUnanswered(error: unknown): boolean {
  return error instanceof GitHubUnavailable && !(error instanceof RateLimited);
}

/** GitHub understood and said no, so nothing happened. `code` is an HTTP status or a GraphQL error type. */
export class GitHubRefusal extends Failure {
  constructor(
    readonly code: number | string,
    readonly said: string,
  ) {
    super(
      'refused',
      `GitHub refused the request: ${asClause(said)}.`,
      'Check the name, and that `gh auth status` shows an account with access to it.',
    );
  }

  get isForbidden(): boolean {
    return this.code === 403 || this.code === 'FORBIDDEN';
  }

  get isNotFound(): boolean {
    return this.code === 404 || this.code === 'NOT_FOUND';
  }
}

export function httpFailure(status: number, message: string, headers: ResponseHeaders, now: Date): Failure {
  if (status === 401) {
    return new Failure(
      'unauthenticated',
      'GitHub does not accept your token.',
      'Run `gh auth login`, or renew GH_TOKEN.',
    );
  }
  const saysLimit = isUsedUp(headers) || 'retry-after' in headers || SAYS_LIMIT.test(message);
  if (status === 429 || (status === 403 && saysLimit)) return rateLimited(headers, now);
  if (status >= 500 || status === 408) return new GitHubUnavailable(`it answered HTTP ${status}`);
  return new GitHubRefusal(status, message);
}

/** GraphQL reports limits and time-outs inside an HTTP 200. What was cut off is null, like a node that is hidden. */
export function passingFailure(errors: QueryError[], headers: ResponseHeaders, now: Date): Failure | undefined {
  const isLimit = ({ type, message }: QueryError): boolean =>
    type?.startsWith('RATE_LIMIT') || SAYS_LIMIT.test(message);
  if (errors.some(isLimit)) return rateLimited(headers, now);
  const cutOff = errors.find(({ type, message }) =>
    type ? CUT_OFF_TYPES.includes(type) : /^something went wrong|^time ?d?out/i.test(message),
  );
  return cutOff && new GitHubUnavailable(cutOff.message);
}

export function queryRefusal(errors: QueryError[]): GitHubRefusal {
  return new GitHubRefusal(errors[0]?.type ?? 'INVALID', errors.map(({ message }) => message).join(' '));
}

function rateLimited(headers: ResponseHeaders, now: Date): RateLimited {
  const asked = Number(headers['retry-after']) * SECOND;
  const untilReset = isUsedUp(headers) ? Number(headers['x-ratelimit-reset']) * SECOND - now.getTime() : Number.NaN;
  return new RateLimited(later(now, Math.max(0, [asked, untilReset].find(Number.isFinite) ?? MINUTE)));
}

function isUsedUp(headers: ResponseHeaders): boolean {
  return String(headers['x-ratelimit-remaining']) === '0';
}
