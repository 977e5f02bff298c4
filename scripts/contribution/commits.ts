// Whose commits are whose, and how the person's are signed.
import { fact } from '../runtime/fact.ts';

/** The latest commit that our code made of the builder's edits. No other is amended. */
export const ownCommit = fact<string>('own_commit');

/** GitHub refuses commits that show the person's address, so ours carry their noreply address. */
export const hidesEmail = fact<true>('hides_email');

/** A sign-off was asked for on this pull request, though the project's guides do not say so. */
export const signsOff = fact<true>('signs_off');
