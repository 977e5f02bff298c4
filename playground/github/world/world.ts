import { randomBytes } from 'node:crypto';
import { canPush, type Permission } from '../../../scripts/github/access.ts';
import { type Association, isSameLogin } from '../../../scripts/github/actor.ts';
import { found } from '../errors.ts';
import type { Answer } from '../exchange.ts';
import type { Account, Login, Node, PullRequest, Repository, Thread } from './model.ts';

/** Runs like a real clock, from wherever it was set. */
export class SettableClock {
  #offset = 0;

  now = (): Date => new Date(Date.now() + this.#offset);

  set(time: Date | string): void {
    this.#offset = new Date(time).getTime() - Date.now();
  }

  advance(milliseconds: number): void {
    this.#offset += milliseconds;
  }
}

/** All that the stand-in knows. The other files of this folder change it, and `graphql/` and `rest.ts` show it. */
export class World {
  readonly clock = new SettableClock();
  readonly repos: Repository[] = [];
  readonly nodes = new Map<string, Node>();
  /** Milliseconds until a new fork has its commits. */
  forkDelay = 0;
  /** False while GitHub is still working out whether pull requests conflict. */
  knowsMergeability = true;
  /** False while pull requests stay at their old commit after a push. */
  followsPushes = true;
  /** Such as `Repository.interactionAbility`, which GitHub Enterprise Server does not have. */
  missingFields: string[] = [];
  /** Queries take no time unless this is set. */
  serverTime?: { charge(data: object, clock: SettableClock): Promise<Answer | undefined> };
  /** Addresses whose owners have GitHub block any push that would show them. */
  privateEmails: string[] = [];
  /** Of every token. A fine-grained one has none. */
  scopes: string[] | undefined = ['repo', 'workflow'];
  readonly accounts = new Map<string, Account>();
  readonly #tokens = new Map<Login, string>();

  constructor(
    readonly dir: string,
    readonly url: string,
  ) {}

  /** GitHub's timestamps have whole seconds. */
  timestamp(): string {
    return `${this.clock.now().toISOString().slice(0, 19)}Z`;
  }

  /** Gives a record its ids, under which `node(id:)` finds it. */
  add<T extends Node>(__typename: T['__typename'], fields: (databaseId: number) => Omit<T, keyof Node>): T {
    const databaseId = 1000 + this.nodes.size;
    const node = { __typename, id: `${__typename}_${databaseId}`, databaseId, ...fields(databaseId) } as T;
    this.nodes.set(node.id, node);
    return node;
  }

  /** Every login has an account as soon as it is named. */
  account(login: Login): Account {
    const name = login.replace(/\[bot\]$/, '');
    const account =
      this.accounts.get(login.toLowerCase()) ??
      this.add<Account>(name === login ? 'User' : 'Bot', () => ({ login: name, name: null }));
    this.accounts.set(login.toLowerCase(), account);
    return account;
  }

  tokenOf(login: Login): string {
    const token = this.#tokens.get(login) ?? `standin_${randomBytes(16).toString('hex')}`;
    this.#tokens.set(login, token);
    return token;
  }

  holderOf(token: string | undefined): Login | undefined {
    return [...this.#tokens].find(([, issued]) => issued === token)?.[0];
  }

  /** Ignores case and follows renames. */
  findRepo(name: string): Repository | undefined {
    const isAsked = (candidate: string): boolean => candidate.toLowerCase() === name.toLowerCase();
    return (
      this.repos.find(({ nameWithOwner }) => isAsked(nameWithOwner)) ??
      this.repos.find(({ formerNames }) => formerNames.some(isAsked))
    );
  }

  repo(name: string): Repository {
    return found(this.findRepo(name), `Could not resolve to a Repository with the name '${name}'.`);
  }

  pullRequests(): PullRequest[] {
    return this.repos.flatMap(({ threads }) => threads.filter(isPullRequest));
  }
}

export function isPullRequest(thread: Thread): thread is PullRequest {
  return thread.__typename === 'PullRequest';
}

export function threadOf(repo: Repository, number: number): Thread {
  return found(
    repo.threads.find((thread) => thread.number === number),
    `Could not resolve to an issue or pull request with the number of ${number}.`,
  );
}

export function ownerOf({ nameWithOwner }: Repository): Login {
  return nameWithOwner.slice(0, nameWithOwner.indexOf('/'));
}

export function nameOf({ nameWithOwner }: Repository): string {
  return nameWithOwner.slice(nameWithOwner.indexOf('/') + 1);
}

export function permissionOf(repo: Repository, login: Login): Permission {
  return isSameLogin(ownerOf(repo), login) ? 'ADMIN' : (repo.collaborators[login] ?? 'READ');
}

export function mayPush(repo: Repository, login: Login): boolean {
  return canPush(permissionOf(repo, login));
}

export function maySee(repo: Repository, login: Login | undefined): boolean {
  return !repo.isPrivate || (login !== undefined && (login in repo.collaborators || mayPush(repo, login)));
}

export function associationOf(repo: Repository, login: Login): Association {
  const shown = repo.associations[login];
  if (shown) return shown;
  if (isSameLogin(ownerOf(repo), login)) return 'OWNER';
  if (login in repo.collaborators) return 'COLLABORATOR';
  return repo.threads.some(({ author, state }) => author === login && state === 'MERGED') ? 'CONTRIBUTOR' : 'NONE';
}
