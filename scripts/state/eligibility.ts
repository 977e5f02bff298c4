import type { BlockedRepo } from '../../schemas/types/repo_blocklist.ts';
import type { Cooldown } from '../../schemas/types/repo_cooldown.ts';
import { Failure } from '../lib/errors.ts';
import type { Repo } from '../lib/repo.ts';
import { oneLine } from '../lib/text.ts';
import { activeBlocks } from './blocklist.ts';
import { activeCooldowns } from './cooldown.ts';
import { leaseConflict } from './holder.ts';
import { readState } from './read.ts';

export type Eligibility =
  | { eligible: true; reason: string }
  | { eligible: false; reason: string; fix: string; cause: 'blocked' | 'cooldown' | 'held' | 'unreadable' };

/** Asks the blocklist, the cooldowns and the lease, in that order. A file that cannot be read is a no. */
export function checkEligibility(repo: Repo, now: Date, run?: string): Eligibility {
  try {
    const eligibility = eligibilityChecker(now)(repo);
    if (!eligibility.eligible) return eligibility;
    const conflict = leaseConflict(readState('current_contribution.json', { repo }), { repo, run, now });
    return conflict ? { eligible: false, cause: 'held', reason: conflict.reason, fix: conflict.fix } : eligibility;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { eligible: false, cause: 'unreadable', reason: error.reason, fix: error.fix };
  }
}

/** The same question, for a caller that cannot go on after a no. */
export function requireEligible(repo: Repo, now: Date, run?: string): void {
  const eligibility = checkEligibility(repo, now, run);
  if (!eligibility.eligible)
    throw new Failure(eligibility.cause === 'held' ? 'held' : 'refused', eligibility.reason, eligibility.fix);
}

/** For many repos: reads the blocklist and the cooldowns once and ignores leases. Throws on an unreadable blocklist. */
export function eligibilityChecker(now: Date): (repo: Repo) => Eligibility {
  const blocks = activeBlocks(now);
  let cooldowns: Map<Repo, Cooldown> | undefined;
  return (repo) => {
    const block = blocks.get(repo);
    if (block) return blocked(repo, block);
    cooldowns ??= activeCooldowns(now);
    const cooldown = cooldowns.get(repo);
    return cooldown ? coolingDown(repo, cooldown) : { eligible: true, reason: `${repo} is eligible.` };
  };
}

function blocked(repo: Repo, { reason, expires_at }: BlockedRepo): Eligibility {
  const until = expires_at?.trim() ? ` until ${expires_at.trim()}` : '';
  return {
    eligible: false,
    cause: 'blocked',
    reason: `${repo} is on the blocklist${until} (${oneLine(reason ?? '') || 'no reason given'}).`,
    fix: `Choose another repo, or run \`superhuman unblock ${repo}\`.`,
  };
}

function coolingDown(repo: Repo, { cooldown_until, triggering_outcomes }: Cooldown): Eligibility {
  const outcomes = [...new Set(triggering_outcomes)].join(', ') || 'earlier outcomes';
  return {
    eligible: false,
    cause: 'cooldown',
    reason: `${repo} is in cooldown until ${cooldown_until} (after ${outcomes}).`,
    fix: 'Choose another repo until then.',
  };
}
