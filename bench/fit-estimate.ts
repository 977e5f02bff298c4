// Fits and backtests the merge estimate: npx tsx bench/fit-estimate.ts HISTORY.jsonl
// Each line is an input of `superhuman estimate` plus `merged`, oldest first.
import { readFileSync } from 'node:fs';
import type { MergeModel } from '../scripts/estimate/estimate.ts';
import { mergeChance, type TrackRecord } from '../scripts/estimate/estimate.ts';
import { decodeText, splitLines } from '../scripts/lib/text.ts';

type Row = TrackRecord & { merged: boolean };
type Forecast = { p: number; merged: boolean };

const KINDS = ['fix', 'feat', 'docs', 'test', 'refactor', 'perf', 'chore', 'build', 'ci', 'style'];
/** Merge rates drift, so a PR's weight halves over this share of the history. */
const HALF_LIFE = 1 / 3;
/** Pulls every parameter toward its starting value, which keeps rare kinds near no effect. */
const RIDGE = 4;
const SPLITS = [0.6, 0.7, 0.8];

/** Any real numbers make a valid model, and zeros make a neutral one. */
function modelOf([base = 0, repo = 0, own = 0, ...effects]: number[]): MergeModel {
  return {
    baseRate: 1 / (1 + Math.exp(-base)),
    repoPrior: 4 * Math.exp(repo),
    ownPrior: 8 * Math.exp(own),
    kinds: Object.fromEntries(KINDS.map((kind, index) => [kind, effects[index] ?? 0])),
  };
}

function fit(rows: Row[]): MergeModel {
  const weights = rows.map((_, index) => 0.5 ** ((1 - index / rows.length) / HALF_LIFE));
  const loss = (parameters: number[]): number => {
    const surprises = forecast(rows, modelOf(parameters)).map(({ p, merged }) => -Math.log(merged ? p : 1 - p));
    const misfit = sum(surprises.map((surprise, index) => surprise * (weights[index] ?? 0)));
    return misfit + RIDGE * sum(parameters.map((value) => value ** 2));
  };
  return modelOf(minimise(loss, Array(3 + KINDS.length).fill(0)));
}

/** Compass search: step along each axis while that helps, then halve the step. */
function minimise(loss: (point: number[]) => number, start: number[]): number[] {
  let best = { point: start, loss: loss(start) };
  for (let step = 0.32; step > 0.004; ) {
    const before = best;
    for (const axis of start.keys()) {
      for (const move of [step, -step]) {
        const point = best.point.with(axis, (best.point[axis] ?? 0) + move);
        const tried = { point, loss: loss(point) };
        if (tried.loss < best.loss) best = tried;
      }
    }
    if (best === before) step /= 2;
  }
  return best.point;
}

function forecast(rows: Row[], model: MergeModel): Forecast[] {
  return rows.map((row) => ({ p: mergeChance(row, model), merged: row.merged }));
}

/** How often a merged PR was given a better chance than a closed one. A tie counts half. */
function auc(forecasts: Forecast[]): number {
  const closed = forecasts.filter(({ merged }) => !merged);
  const wins = ({ p }: Forecast): number => mean(closed.map((other) => (Math.sign(p - other.p) + 1) / 2));
  return mean(forecasts.filter(({ merged }) => merged).map(wins));
}

function brier(forecasts: Forecast[]): number {
  return mean(forecasts.map(({ p, merged }) => (p - Number(merged)) ** 2));
}

function mergeRate(rows: { merged: boolean }[]): number {
  return mean(rows.map(({ merged }) => Number(merged)));
}

function backtest(rows: Row[], split: number): object {
  const cut = Math.floor(rows.length * split);
  const forecasts = forecast(rows.slice(cut), fit(rows.slice(0, cut)));
  const rate = mergeRate(forecasts);
  return {
    fittedOn: cut,
    testedOn: forecasts.length,
    auc: auc(forecasts),
    brier: brier(forecasts),
    brierOfBestConstant: rate * (1 - rate),
    calibration: calibration(forecasts),
  };
}

function calibration(forecasts: Forecast[]): string[] {
  const sorted = forecasts.toSorted((a, b) => a.p - b.p);
  return [0, 1, 2, 3, 4].map((fifth) => {
    const group = sorted.slice((sorted.length * fifth) / 5, (sorted.length * (fifth + 1)) / 5);
    return `predicted ${mean(group.map(({ p }) => p)).toFixed(2)}, merged ${mergeRate(group).toFixed(2)}`;
  });
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function mean(values: number[]): number {
  return sum(values) / values.length;
}

const path = process.argv[2];
if (path === undefined) {
  console.error('Usage: tsx bench/fit-estimate.ts HISTORY.jsonl');
  process.exit(2);
}
const lines = splitLines(decodeText(readFileSync(path), path)).filter((line) => line.trim() !== '');
const history: Row[] = lines.map((line) => JSON.parse(line));
const result = { backtests: SPLITS.map((split) => backtest(history, split)), model: fit(history) };
console.log(JSON.stringify(result, (_, value) => (typeof value === 'number' ? Number(value.toFixed(3)) : value), 2));
