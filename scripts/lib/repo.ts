import { Failure } from './errors.ts';
import { inQuotes } from './text.ts';

/** `owner/name` in lower case. Only `parseRepo` makes one, so it is safe in a path, a query or a brief. */
export type Repo = `${string}/${string}` & { readonly parsed: unique symbol };

/** A repo, or one issue or pull request in it. */
export interface Target {
  repo: Repo;
  number?: number;
}

/** `https://host/`, `git@host:` or a bare `host.com/`. */
const HOST_PREFIX = /^(?:[a-z+]+:\/\/[^/]+\/|[\w.-]+@[\w.-]+:|(?:[\w-]+\.)+[a-z]+\/(?=[^/]+\/[^/]))/;
const OWNER_AND_NAME = /^([a-z0-9][a-z0-9_-]{0,38})\/([a-z0-9._-]{1,100}?)(?:\.git)?(?=$|[/#?])/;
const NUMBER = /^(?:\/?#|\/(?:issues|pull|pulls)\/)([1-9]\d{0,8})(?=$|[/#?])/;

/** Reads `owner/name`, `owner/name#N` or any usual GitHub URL, in any letter case. */
export function tryParseTarget(text: string): Target | undefined {
  const typed = text.trim().toLowerCase();
  const path = typed.replace(HOST_PREFIX, '');
  const [matched, owner, name] = OWNER_AND_NAME.exec(path) ?? [];
  if (matched === undefined || name === '.' || name === '..') return undefined;
  const repo = `${owner}/${name}` as Repo;
  const rest = path.slice(matched.length);
  const number = NUMBER.exec(rest)?.[1];
  if (number) return { repo, number: Number(number) };
  const isPageOfRepo = path !== typed && !/^\/(?:issues|pull)\/[^?#]/.test(rest);
  return rest === '' || rest === '/' || isPageOfRepo ? { repo } : undefined;
}

export function parseTarget(text: string): Target {
  const target = tryParseTarget(text);
  if (target) return target;
  throw new Failure(
    'bad-input',
    `${inQuotes(text, 120)} does not name a GitHub repo.`,
    'Write it as owner/name, owner/name#NUMBER or its URL.',
  );
}

/** As `owner/name#N`, or the repo alone. */
export function printTarget(repo: string, number?: number | null): string {
  return number ? `${repo}#${number}` : repo;
}

export function tryParseRepo(text: string): Repo | undefined {
  return tryParseTarget(text)?.repo;
}

export function parseRepo(text: string): Repo {
  return parseTarget(text).repo;
}

export function splitRepo(repo: Repo): { owner: string; name: string } {
  const slash = repo.indexOf('/');
  return { owner: repo.slice(0, slash), name: repo.slice(slash + 1) };
}
