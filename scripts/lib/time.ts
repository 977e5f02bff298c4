export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export type Clock = () => Date;

export const systemClock: Clock = () => new Date();

/** Milliseconds from an ISO timestamp to now. */
export function elapsed(since: string, now: Date): number {
  return now.getTime() - Date.parse(since);
}

export function later(from: Date, milliseconds: number): string {
  return new Date(from.getTime() + milliseconds).toISOString();
}

/** As `45s`, `12m` or `1h 05m`. */
export function duration(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (Math.round(seconds) < 60) return `${Math.round(seconds)}s`;
  return minutes < 60 ? `${minutes}m` : `${Math.floor(minutes / 60)}h ${String(minutes % 60).padStart(2, '0')}m`;
}
