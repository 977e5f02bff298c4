import type { Login, Thread } from '../world/model.ts';
import type { World } from '../world/world.ts';

export interface Context {
  world: World;
  viewer: Login;
}

// biome-ignore lint/suspicious/noExplicitAny: the schema has checked each argument's type.
export type Arguments = Record<string, any>;

/**
 * The fields of one type that are not plain properties of its record. A connection returns its whole list and a
 * person their login: `resolve.ts` does the rest.
 */
export type Fields<Source> = Record<string, (source: Source, args: Arguments, context: Context) => unknown>;

/** A connection with fields of its own beside the usual ones. */
export class Listing {
  constructor(
    readonly nodes: unknown[],
    readonly extras: object,
  ) {}
}

const SORT_KEYS: Record<string, (thread: Thread) => number> = {
  CREATED_AT: ({ createdAt }) => Date.parse(createdAt),
  UPDATED_AT: ({ updatedAt }) => Date.parse(updatedAt),
  COMMENTS: ({ comments }) => comments.length,
};

export function ordered<T extends Thread>(threads: T[], order?: { field: string; direction: string }): T[] {
  const key = SORT_KEYS[order?.field ?? 'CREATED_AT'] ?? (() => 0);
  const ascending = threads.toSorted((one, other) => key(one) - key(other));
  return order?.direction === 'DESC' ? ascending.reverse() : ascending;
}

/** The usual arguments of a list of issues or pull requests. */
export function selected<T extends Thread>(threads: T[], args: Arguments): T[] {
  const { states, labels, headRefName, baseRefName, orderBy } = args;
  const matching = threads.filter(
    (thread) =>
      (!states || states.includes(thread.state)) &&
      (!labels || thread.labels.some((label) => labels.includes(label))) &&
      (!headRefName || ('headRefName' in thread && thread.headRefName === headRefName)) &&
      (!baseRefName || ('baseRefName' in thread && thread.baseRefName === baseRefName)),
  );
  return ordered(matching, orderBy);
}
