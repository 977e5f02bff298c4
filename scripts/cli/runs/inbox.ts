// What `sync` and `inbox` share.
import { type Inbox, readInbox, renderInbox } from '../../follow/inbox.ts';
import type { SyncReport } from '../../follow/sync.ts';
import { type JsonOption, progress, report } from '../io.ts';

export interface InboxOptions extends JsonOption {
  sync?: boolean;
  all?: boolean;
}

export async function showInbox(options: InboxOptions): Promise<Inbox> {
  const synced = options.sync ? await sync() : undefined;
  const now = new Date();
  const inbox = readInbox(now);
  report(options, { ...inbox, ...synced }, () => renderInbox(inbox, now, options));
  for (const { run_id, reason } of synced?.failures ?? []) progress(`Run ${run_id} could not be synced. ${reason}`);
  return inbox;
}

/** Loaded only when it is wanted, so that a plain `inbox` starts quickly. */
async function sync(): Promise<SyncReport> {
  const [{ syncAll }, { runtime }] = await Promise.all([import('../../follow/sync.ts'), import('./runtime.ts')]);
  return syncAll(runtime);
}
