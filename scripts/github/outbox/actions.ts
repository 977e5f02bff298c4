import type { Repo } from '../../lib/repo.ts';
import type { PullRequest } from '../pull-request.ts';

interface Common {
  /** Names the occasion. An action is sent once, so the same words need another key to be sent again. */
  key: string;
  /** The repo that the issue or pull request is in. */
  repo: Repo;
}

export interface Push extends Common {
  kind: 'push';
  branch: string;
  /** A full commit id, so that an approval covers exactly this content. */
  commit: string;
  /** The repo that holds the branch of an open pull request we were invited onto. Without it, the person's fork. */
  onto?: Repo;
  /** A new branch goes to the repo itself, where the person has write access, and needs no fork. */
  inRepo?: boolean;
  /** The tip that the commit was made for. If the branch no longer holds it, the push would undo somebody's rewrite. */
  from?: string;
  /** Allows replacing `from` or, without that, what we ourselves last pushed. Never on an invited branch. */
  rewrite?: boolean;
}

export interface OpenPullRequest extends Common {
  kind: 'open-pull-request';
  baseBranch: string;
  /** A branch of the person's fork or, with `inRepo`, of the repo itself. */
  branch: string;
  inRepo?: boolean;
  title: string;
  body: string;
  draft: boolean;
}

export interface ChangeState extends Common {
  kind: 'mark-ready' | 'convert-to-draft' | 'close-pull-request';
  number: number;
}

export interface EditPullRequest extends Common {
  kind: 'edit-pull-request';
  number: number;
  title?: string;
  body?: string;
  baseBranch?: string;
}

export interface OpenIssue extends Common {
  kind: 'open-issue';
  title: string;
  body: string;
}

export interface PostComment extends Common {
  kind: 'comment';
  /** An issue or a pull request. */
  number: number;
  body: string;
}

export interface EditComment extends Common {
  kind: 'edit-comment';
  /** One that we posted. */
  commentId: string;
  body: string;
}

export interface React extends Common {
  kind: 'react';
  commentId: string;
}

export interface Reply extends Common {
  kind: 'reply';
  threadId: string;
  body: string;
}

export interface Label extends Common {
  kind: 'set-label' | 'remove-label';
  number: number;
  label: string;
}

export type Action =
  | Push
  | OpenPullRequest
  | ChangeState
  | EditPullRequest
  | OpenIssue
  | PostComment
  | EditComment
  | React
  | Reply
  | Label;

/** Whose yes an action goes out on. */
export type Approver = 'person' | 'setting' | 'invitation';

export type Pushed = { repo: Repo; branch: string; commit: string };
export type PullRequestSent = Pick<PullRequest, 'id' | 'number' | 'url' | 'isDraft' | 'head'>;
export type IssueOpened = { number: number; url: string };
export type Posted = { id: string; url: string };
/** False where the person lacks the right or the subject is gone, which is no failure. */
export type Applied = { applied: boolean };

export interface Results {
  push: Pushed;
  'open-pull-request': PullRequestSent;
  'mark-ready': PullRequestSent;
  'convert-to-draft': PullRequestSent;
  'close-pull-request': PullRequestSent;
  'edit-pull-request': PullRequestSent;
  'open-issue': IssueOpened;
  comment: Posted;
  'edit-comment': Applied;
  react: Applied;
  reply: Posted;
  'set-label': Applied;
  'remove-label': Applied;
}

export type Result = Results[Action['kind']];
