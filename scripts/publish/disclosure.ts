import { policy } from '../contribution/facts.ts';
import { authorship } from '../contribution/own.ts';
import { afterWording, disclosureFor } from '../policy/enforce.ts';
import type { Step } from '../runtime/hook.ts';

/** Who wrote a first pull request. The person's own work goes out on their yes alone. */
export function disclosureOf(step: Step, isApprovedByPerson: boolean): string {
  const own = authorship.find(step);
  if (!own) return disclosureFor(policy.of(step), isApprovedByPerson);
  return afterWording(policy.of(step), `${own.statement} I approved it before it was sent.`);
}
