import { digestOf } from '../../lib/digest.ts';
import type { EditComment, OpenIssue, PostComment, Reply } from './actions.ts';

/** A quoted marker does not count: that is someone answering us. */
const ANY_MARKER = /^<!-- superhuman:[0-9a-f]{16} -->\r?$/m;

/** Invisible on GitHub, and particular to the action, so that its comment can be found after a lost response. */
export function markerOf(action: OpenIssue | PostComment | EditComment | Reply): string {
  return `<!-- superhuman:${digestOf(action).slice(0, 16)} -->`;
}

/** Anyone can type a marker, so this is a reason to ignore a comment and never a reason to trust it. */
export function hasOurMarker(body: string): boolean {
  return ANY_MARKER.test(body);
}

/** The author cannot tell, since we post as the person. `postedIds` in journal.ts gives the ids. */
export function isOurs(comment: { id: string; body: string }, postedIds: ReadonlySet<string>): boolean {
  return postedIds.has(comment.id) || hasOurMarker(comment.body);
}

/** By this, any later run knows that an issue has had its one comment. */
export const TRIAGE_MARKER = '<!-- superhuman:triage -->';

/** For reading a post. A marker of ours says nothing, and the screen would take it for a forgery. */
export function withoutMarkers(body: string): string {
  return body.replace(new RegExp(ANY_MARKER, 'gm'), '').replaceAll(TRIAGE_MARKER, '').trimEnd();
}
