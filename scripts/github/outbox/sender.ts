import type { GitHub } from '../client.ts';
import { GitHubRefusal } from '../errors.ts';
import type { Action, Applied, Results } from './actions.ts';

export interface OutboxContext {
  github: GitHub;
  /** The id of the run whose `outbox.jsonl` keeps the record. */
  run: string;
  /** Needed for a push. */
  checkout?: string;
}

export interface Sending extends OutboxContext {
  /** An earlier attempt may have reached GitHub. */
  isInDoubt: boolean;
}

/** Either GitHub holds the result already, or here is the write that makes it and reads it back. */
export type Finding<R> = { found: R } | { send: () => Promise<R> };

/** All that the outbox and an approval need to know of one kind of action. */
export interface Kind<Name extends keyof Results = keyof Results> {
  lookFor(sending: Sending, action: Action & { kind: Name }): Promise<Finding<Results[Name]>>;
  /** What it does, in a few words that follow "Shall we". */
  deed(action: Action & { kind: Name }): string;
  /** Whether no setting or invitation can say yes in the person's place. */
  needsPerson?(action: Action & { kind: Name }): boolean;
}

export type Kinds = { [Name in keyof Results]: Kind<Name> };

export function requireCheckout({ checkout }: OutboxContext): string {
  if (checkout === undefined) throw new Error('a push needs a checkout');
  return checkout;
}

export function ifPermitted(write: () => Promise<boolean>): Finding<Applied> {
  return {
    send: async () => {
      try {
        return { applied: await write() };
      } catch (error) {
        if (error instanceof GitHubRefusal && (error.isForbidden || error.isNotFound)) return { applied: false };
        throw error;
      }
    },
  };
}
