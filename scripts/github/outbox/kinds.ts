import type { Action } from './actions.ts';
import { COMMENT_KINDS } from './comments.ts';
import { ISSUE_KINDS } from './issues.ts';
import { LABEL_KINDS } from './labels.ts';
import { PULL_REQUEST_KINDS } from './pull-requests.ts';
import { PUSH_KINDS } from './push.ts';
import type { Kind, Kinds } from './sender.ts';

const KINDS: Kinds = { ...PUSH_KINDS, ...PULL_REQUEST_KINDS, ...ISSUE_KINDS, ...COMMENT_KINDS, ...LABEL_KINDS };

export function kindOf(action: Action): Kind {
  return KINDS[action.kind] as Kind;
}

export function needsPerson(action: Action): boolean {
  return kindOf(action).needsPerson?.(action) ?? false;
}

export function deedOf(action: Action): string {
  return kindOf(action).deed(action);
}
