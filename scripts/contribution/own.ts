// A run that begins from the person's own work or their own report of a bug.
import { type OptionalProse, ours, prose, section } from '../lib/prose.ts';
import { fact } from '../runtime/fact.ts';
import type { Step } from '../runtime/hook.ts';

export interface OwnStart {
  /** The top of their clone. */
  from?: string;
  /** The branch there, if they named one. */
  branch?: string;
  /** The bug, in their words. */
  about?: string;
}
export const ownStart = fact<OwnStart>('own_start');

export interface OwnWork {
  /** How much of it an AI wrote, and their words on which one and where. They have said yes to both. */
  ai: 'none' | 'some' | 'all';
  detail?: string;
  hasOtherAuthors: boolean;
  /** Missing where its name will not do for a pull request. */
  branch?: string;
  /** Where it leaves the base. */
  start: string;
  /** Their last commit, or `start` if they made none. */
  head: string;
  /** All of it, with what they had not committed. */
  snapshot: string;
  subjects: string[];
}
export const ownWork = fact<OwnWork>('own_work');

export interface Authorship {
  /** For the description. */
  statement: string;
  /** The same for the person, as Markdown. */
  caution: string;
}
/** Who wrote what of the person's own change, as it is first offered. */
export const authorship = fact<Authorship>('authorship');

export function aboutOwnWork(step: Step): OptionalProse {
  const { start } = ownWork.find(step) ?? {};
  return section(
    "The change is the person's own",
    start !== undefined &&
      prose`It is in the checkout already, and \`git diff ${ours(start.slice(0, 12))}\` shows it. The plan and the \
        build describe it as it stands. It is edited only to add a test that it lacks or to cure a real fault, and \
        every edit is disclosed as an AI's. Their commits stay as they are, so a subject is for what is not in them.`,
  );
}
