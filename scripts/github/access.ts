export type Permission = 'ADMIN' | 'MAINTAIN' | 'WRITE' | 'MODERATE' | 'TRIAGE_PLUS' | 'TRIAGE' | 'READ';

/** The settings that decide who may open a pull request, under GitHub's own names. */
export interface Access {
  viewerPermission: Permission | null;
  isArchived: boolean;
  isDisabled: boolean;
  isLocked: boolean;
  isMirror: boolean;
  isEmpty: boolean;
  isInOrganization: boolean;
  forkingAllowed: boolean;
  /** GitHub Enterprise Server may lack these three. */
  hasPullRequestsEnabled?: boolean;
  pullRequestCreationPolicy?: 'ALL' | 'COLLABORATORS_ONLY' | null;
  interactionAbility?: { limit: 'NO_LIMIT' | 'EXISTING_USERS' | 'CONTRIBUTORS_ONLY' | 'COLLABORATORS_ONLY' } | null;
}

export const ACCESS_FIELDS = `
  viewerPermission isArchived isDisabled isLocked isMirror isEmpty isInOrganization forkingAllowed
  hasPullRequestsEnabled pullRequestCreationPolicy interactionAbility { limit }`;

export const NO_FORKS = 'it cannot be forked';

export function canPush(permission: Permission | null): boolean {
  return permission === 'ADMIN' || permission === 'MAINTAIN' || permission === 'WRITE';
}

/** Every reason why the repo takes no pull request from the person, each a clause. Empty when it takes one. */
export function whyClosedToPullRequests(access: Access, { hasContributed = false } = {}): string[] {
  const isOutsider = !canPush(access.viewerPermission);
  // Only the owner pushes to the repo itself. An organisation's admin needs a fork like anybody else.
  const isOwner = access.viewerPermission === 'ADMIN' && !access.isInOrganization;
  const limit = access.interactionAbility?.limit;
  const reasons = {
    'it is archived': access.isArchived,
    'it is disabled': access.isDisabled,
    'it is locked': access.isLocked,
    'it is a mirror of a repo kept elsewhere': access.isMirror,
    'it has no commits': access.isEmpty,
    'it has pull requests turned off': access.hasPullRequestsEnabled === false,
    [NO_FORKS]: !access.forkingAllowed && !isOwner,
    'only collaborators may open pull requests':
      isOutsider && access.pullRequestCreationPolicy === 'COLLABORATORS_ONLY',
    'it is limited to collaborators for now': isOutsider && limit === 'COLLABORATORS_ONLY',
    'it is limited to earlier contributors for now': isOutsider && !hasContributed && limit === 'CONTRIBUTORS_ONLY',
  };
  return Object.entries(reasons).flatMap(([reason, applies]) => (applies ? [reason] : []));
}
