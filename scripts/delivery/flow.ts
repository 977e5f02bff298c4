// What a flow supplies to have something approved and sent. The rest is the same for all of them.
import type { Action, Approver } from '../github/outbox/actions.ts';
import type { OptionalProse, Prose } from '../lib/prose.ts';
import type { HookResult, Step } from '../runtime/hook.ts';

export interface Flow<A extends Action[], Outcome extends string = never> {
  /** Exactly what would be sent on this approver's word, which a disclosure may name. */
  actions(step: Step, approver: Approver): A | Promise<A>;
  preview(step: Step, actions: A): Preview | Promise<Preview>;
  /** Whose yes is enough. The person's is needed all the same where the preflight or an action says so. */
  approver(step: Step): Approver | Promise<Approver>;
  /** The flow's own reasons not to go on, looked at after each preflight. */
  recheck?(step: Step): Promise<HookResult<Outcome> | undefined>;
}

export interface Preview {
  /** Why the run waits, for the model. */
  reason: Prose;
  /** A few lines for the dialog. */
  summary: string;
  /** All of it, as Markdown. */
  page: string;
  /** The path of text that the person may edit before they approve. */
  draft?: string;
  /** What they must put right in the draft first. */
  fault?: OptionalProse;
}
