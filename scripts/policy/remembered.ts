// A ban that a run has found keeps the repo off the finder's list, until the file that states it changes.
import type { Repo } from '../lib/repo.ts';
import { readState } from '../state/state.ts';
import type { PolicyDocument } from './documents.ts';
import { banIn } from './enforce.ts';
import { versionOf } from './excerpts.ts';
import { toPage } from './pages.ts';

export interface RememberedBan {
  path: string;
  /** When a run last met it. */
  metAt: string;
  isStatedBy(document: PolicyDocument): boolean;
}

export function rememberedBan(repo: Repo): RememberedBan | undefined {
  const stored = readState('policy.json', { repo });
  const path = stored && banIn(stored)?.path;
  if (!path) return undefined;
  return {
    path,
    metAt: stored.generated_at ?? '',
    isStatedBy: (document) => document.path === path && versionOf([toPage(document)]) === stored.ban_digest,
  };
}
