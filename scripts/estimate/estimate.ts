/** Decided pull requests in one repo: those of outsiders at large, and the person's own. */
export interface TrackRecord {
  repo_merged: number;
  repo_closed: number;
  own_merged: number;
  own_closed: number;
  /** Changes nothing: in the backtest, stars added no skill to the record. */
  stars?: number | null;
  /** A conventional commit type, such as `fix` or `docs`. */
  kind?: string | null;
}

/** The chance of a merge, and a 90% interval for that chance. */
export interface MergeEstimate {
  p: number;
  low: number;
  high: number;
}

export interface MergeModel {
  /** The merge rate assumed for a repo of which nothing is known. */
  baseRate: number;
  /** How many of the repo's PRs it takes to count as much as the base rate. */
  repoPrior: number;
  /** How many of the person's own PRs it takes to count as much as the repo's rate. */
  ownPrior: number;
  /** Added to the log-odds for each kind of change. Any other kind adds nothing. */
  kinds: Record<string, number>;
}

/** What `bench/fit-estimate.ts` prints. docs/benchmarks.md has the backtest and the credit for the data. */
const FITTED_MODEL: MergeModel = {
  baseRate: 0.536,
  repoPrior: 6.968,
  ownPrior: 10.375,
  kinds: {
    fix: -0.02,
    feat: -0.14,
    docs: 1.22,
    test: -0.07,
    refactor: 0.235,
    perf: -0.06,
    chore: 0.175,
    build: 0.045,
    ci: 0.22,
    style: 0.195,
  },
};

/** No record makes a merge certain or impossible. */
const LEAST_CHANCE = 0.02;
/** A repo's habits change, so the longest record is trusted like a fresh sample of this size. */
const MOST_EVIDENCE = 100;
const Z_90 = 1.645;

const KIND_SPELLINGS = new Map([
  ['bug', 'fix'],
  ['bugfix', 'fix'],
  ['feature', 'feat'],
  ['enhancement', 'feat'],
  ['doc', 'docs'],
  ['documentation', 'docs'],
  ['tests', 'test'],
  ['performance', 'perf'],
]);

export function estimateMerge(record: TrackRecord): MergeEstimate {
  const p = mergeChance(record, FITTED_MODEL);
  const decided = record.repo_merged + record.repo_closed + record.own_merged + record.own_closed;
  const sampleSize = 1 / (1 / (FITTED_MODEL.repoPrior + decided) + 1 / MOST_EVIDENCE);
  const { low, high } = wilsonInterval(p, sampleSize);
  return { p: rounded(p), low: rounded(low), high: rounded(high) };
}

/** Start from the base rate, move toward the repo's record, then toward the person's, then allow for the kind. */
export function mergeChance(record: TrackRecord, model: MergeModel): number {
  const repoRate = updated(model.baseRate, model.repoPrior, record.repo_merged, record.repo_closed);
  const ownRate = updated(repoRate, model.ownPrior, record.own_merged, record.own_closed);
  const favour = ownRate * Math.exp(kindEffect(record.kind, model));
  return LEAST_CHANCE + ((1 - 2 * LEAST_CHANCE) * favour) / (favour + 1 - ownRate);
}

function updated(priorRate: number, priorWeight: number, merged: number, closed: number): number {
  return (priorRate * priorWeight + merged) / (priorWeight + merged + closed);
}

function kindEffect(kind: TrackRecord['kind'], { kinds }: MergeModel): number {
  const typed = kind?.trim().toLowerCase() ?? '';
  const name = KIND_SPELLINGS.get(typed) ?? typed;
  return Object.hasOwn(kinds, name) ? (kinds[name] ?? 0) : 0;
}

function wilsonInterval(p: number, sampleSize: number): { low: number; high: number } {
  const pull = Z_90 ** 2 / sampleSize;
  const centre = (p + pull / 2) / (1 + pull);
  const margin = Math.sqrt(pull * p * (1 - p) + pull ** 2 / 4) / (1 + pull);
  return { low: centre - margin, high: centre + margin };
}

function rounded(value: number): number {
  return Number(value.toFixed(4));
}
