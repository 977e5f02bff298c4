// A recipe asks for `*`, for `>=22.13`, or for `22.13`, which a newer release of the same series also meets.
import type { Runtime } from '../languages/language.ts';

type Series = Pick<Runtime, 'series'>;

/** As manifests and workflows write them, `^22`, `v22` and `22.x` all mean `22`. */
export function plainVersion(written: string): string {
  return written.replace(/[\^~v ]|\.[x*]/g, '');
}

export function fits({ series = 1 }: Series, version: string, wanted: string): boolean {
  if (wanted === '*') return true;
  const least = wanted.replace('>=', '');
  const shared = least === wanted ? numbersOf(least).slice(0, series) : [];
  return compareVersions(version, least) >= 0 && shared.every((number, index) => numbersOf(version)[index] === number);
}

export function compareVersions(one: string, other: string): number {
  const [ones, others] = [numbersOf(one), numbersOf(other)];
  const differences = [...ones, ...others].map((_, index) => (ones[index] ?? 0) - (others[index] ?? 0));
  return differences.find(Boolean) ?? 0;
}

/** The ranges to try, in order. The series comes first, since the project may never have met the newest release. */
export function condaRanges({ series = 1 }: Series, wanted: string): string[] {
  if (wanted === '*') return [''];
  const least = wanted.replace('>=', '');
  const within = (count: number): string => {
    const numbers = numbersOf(least).slice(0, count);
    return count === 0 ? `>=${least}` : `>=${least},<${numbers.with(-1, (numbers.at(-1) ?? 0) + 1).join('.')}.0a0`;
  };
  return [...new Set([within(series), ...(least === wanted ? [] : [within(0)])])];
}

function numbersOf(version: string): number[] {
  return version.split('.').map(Number);
}
