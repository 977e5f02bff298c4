// The state root is a hidden folder, and much code treats any path through one as hidden: there, Express refuses to
// serve its own fixtures. So on Linux a command sees the checkout under a plain path, which we translate both ways.
import { realpathSync } from 'node:fs';
import { splitRepo } from '../../lib/repo.ts';
import type { Workspace } from '../workspace.ts';

export interface Alias {
  /** Options for bubblewrap. */
  mounts: string[];
  inward(text: string): string;
  outward(text: string): string;
}

export const NO_ALIAS: Alias = { mounts: [], inward: (text) => text, outward: (text) => text };

export function aliasOf({ checkout, repo }: Workspace): Alias {
  if (process.platform !== 'linux') return NO_ALIAS;
  const real = realpathSync(checkout);
  // In the sandbox, /tmp is empty and private.
  const alias = `/tmp/checkout/${splitRepo(repo).name.replace(/^\./, '_')}`;
  return {
    mounts: ['--bind', real, alias, '--ro-bind', `${real}/.git`, `${alias}/.git`],
    inward: (text) => text.replaceAll(real, alias).replaceAll(checkout, alias),
    outward: (text) => text.split(alias).join(checkout),
  };
}
