import type { Actor } from '../../github/actor.ts';
import type { Post } from '../../github/comments.ts';
import { isOurs } from '../../github/outbox/marker.ts';

export interface Authority {
  /** In lower case. */
  authorizedUsers: readonly string[];
  /** We post as the operator, who is often authorized too. */
  ownIds: ReadonlySet<string>;
}

/** The one rule for every command, goal and approval. */
export function isAuthorized(post: Post & { isMinimized?: boolean }, authority: Authority): boolean {
  if (isOurs(post, authority.ownIds) || post.isMinimized) return false;
  return isNamed(post.author, authority) && !wasEditedByStranger(post, authority);
}

export function wasEditedByStranger({ editor }: Post, authority: Authority): boolean {
  return editor !== undefined && !isNamed(editor, authority);
}

/** Every deleted account is `ghost`, so that login names nobody. */
function isNamed({ login }: Actor, { authorizedUsers }: Authority): boolean {
  return login !== 'ghost' && authorizedUsers.includes(login.toLowerCase());
}
