/** Shares of the 100 points. */
export const WEIGHTS = {
  correctness: 22,
  test_coverage: 18,
  historical: 10,
  style: 9,
  pr_format: 9,
  process: 9,
  scope: 9,
  docs: 5,
  commit: 5,
  risk: 4,
} as const;

/** The dimensions that the model judges, in the order that breaks a tie for review. */
export const JUDGED = [
  'correctness',
  'test_coverage',
  'risk',
  'style',
  'scope',
  'pr_format',
  'process',
  'docs',
  'commit',
] as const;

export type Dimension = (typeof JUDGED)[number];
export type Judgment = Record<Dimension, number>;

const HISTORY_SHARE = 0.3;
const HISTORY_REACH = 3;

/** Adds `historical` to the judged dimensions and weighs them. `mergeChance` is left out where there is no history. */
export function weigh(judgment: Judgment, mergeChance?: number): { dimensions: Record<string, number>; raw: number } {
  const judgedPoints = JUDGED.reduce((sum, dimension) => sum + judgment[dimension] * WEIGHTS[dimension], 0);
  const mean = judgedPoints / (100 - WEIGHTS.historical);
  const pull = mergeChance === undefined ? 0 : HISTORY_SHARE * (mergeChance * 10 - mean);
  const historical = mean + Math.max(-HISTORY_REACH, Math.min(HISTORY_REACH, pull));
  return {
    dimensions: { ...judgment, historical: toTenths(historical) },
    raw: toTenths((judgedPoints + historical * WEIGHTS.historical) / 10),
  };
}

function toTenths(value: number): number {
  return Math.round(value * 10) / 10;
}

/** What code has established about the change. The model has no say in these. */
export interface CapFacts {
  newlyFailingCheck: boolean;
  hardBlocker: boolean;
  unprovenBugFix: boolean;
  brokenEnforcedCard: boolean;
}

interface Cap {
  name: string;
  limit: number;
  applies(facts: CapFacts, judgment: Judgment): boolean;
}

const FAILING_MARK = 4;

const CAPS: Cap[] = [
  { name: 'failing_check', limit: 40, applies: (facts) => facts.newlyFailingCheck },
  { name: 'correctness', limit: 40, applies: (_, judgment) => judgment.correctness <= FAILING_MARK },
  { name: 'process', limit: 50, applies: (_, judgment) => judgment.process <= FAILING_MARK },
  { name: 'hard_blocker', limit: 50, applies: (facts) => facts.hardBlocker },
  { name: 'no_proof', limit: 70, applies: (facts) => facts.unprovenBugFix },
  { name: 'broken_card', limit: 75, applies: (facts) => facts.brokenEnforcedCard },
];

/** The lowest cap wins. */
export function applyCaps(raw: number, judgment: Judgment, facts: CapFacts): { final: number; caps_applied: string[] } {
  const caps = CAPS.filter((cap) => cap.applies(facts, judgment));
  return { final: Math.min(raw, ...caps.map((cap) => cap.limit)), caps_applied: caps.map((cap) => cap.name) };
}
