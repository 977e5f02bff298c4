import type { Invitation } from '../../schemas/types/control.ts';
import type { Head } from '../github/discussion.ts';
import type { Address } from '../github/queries.ts';
import { fact } from '../runtime/fact.ts';
import type { Harness } from './harness.ts';
import type { Contribution } from './record.ts';

/** `item` is the name of its control record, which a renamed repo keeps. */
export const invitation = fact<Invitation & { item: Address }>('invitation');

/** Only where the thread is a pull request. */
export const head = fact<Head>('head');

export const harness = fact<Harness>('harness');

/** Relative to the checkout. */
export const specFolder = fact<string>('spec_folder');

export const contribution = fact<Contribution>('contribution');

/** The run's last words on the thread, as Markdown. */
export const closingComment = fact<string>('closing_comment');

/** Why the work came back, ready for the brief of the node that gets it. */
export const rework = fact<string>('rework');

/** The node at which the run goes on, if it escalates and is resumed. */
export const resumeAt = fact<string>('resume_at');

/** Why the job could not be taken, found when the run began. */
export const declineReason = fact<string>('decline_reason');
