import type { LessonRegression } from '../../schemas/types/lesson_regression.ts';
import type { RuleCard } from '../../schemas/types/rule_card.ts';
import type { Repo } from '../lib/repo.ts';
import { appendAll, readState, writeState } from '../state/state.ts';
import { withFolderLock } from '../state/store.ts';

const ROLE = 'lesson-distiller';

/** Whose cards are meant: a repo's own or, without one, those that repos share. */
export interface CardStore {
  repo?: Repo;
  /** The run that holds the repo, if one does. */
  run?: string;
}

export function readCards({ repo }: CardStore = {}): RuleCard[] {
  return readState(fileOf(repo), { repo });
}

/** Reads, changes and writes as one step. Nothing is written if `change` returns the same cards. */
export function changeCards(store: CardStore, now: Date, change: (cards: RuleCard[]) => RuleCard[]): RuleCard[] {
  return withFolderLock(fileOf(store.repo), store, () => {
    const before = readCards(store);
    const after = change(before);
    if (after.length !== before.length || after.some((card, index) => card !== before[index])) {
      writeState(fileOf(store.repo), after, { repo: store.repo, run: store.run, role: ROLE, now });
    }
    return after;
  });
}

/** Logs each card once for a pull request, however often the step is repeated. */
export function recordRegressions(
  cards: readonly RuleCard[],
  kind: LessonRegression['kind'],
  { repo, prUrl, now }: { repo: Repo; prUrl: string; now: Date },
): void {
  const logged = readState('lesson_regressions.jsonl').filter((row) => row.kind === kind && row.pr_url === prUrl);
  const rows = [...new Set(cards.map(({ id }) => id))]
    .filter((id) => !logged.some(({ rule_id }) => rule_id === id))
    .map((rule_id) => ({ rule_id, repo, kind, ts: now.toISOString(), pr_url: prUrl }));
  if (rows.length > 0) appendAll('lesson_regressions.jsonl', rows, { role: ROLE });
}

function fileOf(repo: Repo | undefined): 'lessons.jsonl' | 'lessons_global.jsonl' {
  return repo ? 'lessons.jsonl' : 'lessons_global.jsonl';
}
