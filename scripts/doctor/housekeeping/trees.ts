// Measuring and discarding folders that strangers' code has filled. A link is an entry like any other, never followed.
import { lstatSync, readdirSync, renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

export const DISCARDED = /^\..+\.discarded$/;

const UNITS = ['kB', 'MB', 'GB', 'TB'];
const BLOCK_BYTES = 512;

export function sizeOf(path: string): number {
  try {
    const stats = lstatSync(path);
    const names = stats.isDirectory() ? readdirSync(path) : [];
    return names.reduce((sum, name) => sum + sizeOf(join(path, name)), stats.blocks * BLOCK_BYTES);
  } catch {
    // What cannot be read is only missing from a figure.
    return 0;
  }
}

/** Takes a folder out of use in one step, so that a removal cut short leaves nothing that looks like half a clone. */
export function discard(path: string): string {
  const discarded = join(dirname(path), `.${basename(path)}.${process.pid}.discarded`);
  renameSync(path, discarded);
  return discarded;
}

export function inUnits(bytes: number): string {
  const power = Math.min(Math.max(1, Math.floor(Math.log10(bytes) / 3)), UNITS.length);
  const amount = bytes / 1000 ** power;
  return `${amount.toFixed(amount < 10 && power > 1 ? 1 : 0)} ${UNITS[power - 1]}`;
}
