// What `sync` and `inbox` share.
import { inboxOf, renderInbox } from '../../follow/inbox.ts';
import type { SyncReport } from '../../follow/sync.ts';
import { unfinishedRuns } from '../../state/runs.ts';
import { type JsonOption, progress, report } from '../io.ts';

export async function showInbox(options: JsonOption & { sync?: boolean }): Promise<void> {
  const synced = options.sync ? await sync() : undefined;
  report(options, { ...inboxOf(unfinishedRuns()), ...synced }, (inbox) => renderInbox(inbox, new Date()));
  for (const { run_id, reason } of synced?.failures ?? []) progress(`Run ${run_id} could not be synced. ${reason}`);
}

/** Loaded only when it is wanted, so that a plain `inbox` starts quickly. */
async function sync(): Promise<SyncReport> {
  const [{ syncRuns }, { runtime }] = await Promise.all([import('../../follow/sync.ts'), import('./runtime.ts')]);
  return syncRuns(runtime);
}
