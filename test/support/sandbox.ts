import { sandboxStatus } from '../../scripts/exec/sandbox/status.ts';

let status;

/** Asked once, since finding out takes a start of the sandbox. */
export async function hasSandbox() {
  status ??= sandboxStatus();
  return (await status).available;
}
