// Results for each test can run to megabytes, so they are kept beside the run's record and not in it.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Workspace } from '../exec/workspace.ts';
import { digestOf } from '../lib/digest.ts';
import { makePrivateDir, replaceFile } from '../state/disk.ts';
import { runDir } from '../state/paths.ts';

export function keep(workspace: Workspace, key: unknown, value: unknown): void {
  replaceFile(join(makePrivateDir(folderOf(workspace)), digestOf(key)), JSON.stringify(value));
}

export function findKept<T>(workspace: Workspace, key: unknown): T | undefined {
  const path = join(folderOf(workspace), digestOf(key));
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}

/** Says whether there were any. */
export function dropKept(workspace: Workspace): boolean {
  const hadAny = existsSync(folderOf(workspace));
  rmSync(folderOf(workspace), { recursive: true, force: true });
  return hadAny;
}

/** Among the logs, which they point to and are cleaned away with. */
function folderOf({ run }: Workspace): string {
  return join(runDir(run), 'logs', 'results');
}
