import type { Invitation } from '../../schemas/types/control.ts';
import type { Head } from '../github/discussion.ts';
import { fact } from '../runtime/fact.ts';
import type { Contribution } from './artifact.ts';
import type { Item } from './control.ts';
import type { Harness } from './harness.ts';

/** `item` is the name of its control record, which a renamed repo keeps. */
export const invitation = fact<Invitation & { item: Item }>('invitation');

/** Only where the thread is a pull request. */
export const head = fact<Head>('head');

export const harness = fact<Harness>('harness');

/** Relative to the checkout. */
export const specFolder = fact<string>('spec_folder');

export const contribution = fact<Contribution>('contribution');

/** The run's last words on the thread, as Markdown. Empty where it leaves without any. */
export const closingComment = fact<string>('closing_comment');
