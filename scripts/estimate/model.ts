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
export const FITTED_MODEL: MergeModel = {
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
