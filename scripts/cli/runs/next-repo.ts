// Where the person named no repo, a ban in one only means that the next should be tried.
import type { Run } from '../../../schemas/types/run.ts';
import { policy, work } from '../../contribution/facts.ts';
import { hint, planFirst } from '../../contribution/steering.ts';
import { banIn } from '../../policy/enforce.ts';
import { findWishes, isFindersChoice, NO_WORK, reserveRun } from '../../prepare/start.ts';
import type { Move } from '../../runtime/moves.ts';
import { runtime } from './runtime.ts';

/** The run that takes the place of one that a ban has ended, and the move that steers it as the first was. */
export async function successorOf(run: Run): Promise<{ id: string; move: Move } | undefined> {
  const rules = isFindersChoice.find({ run }) && !work.find({ run }) && policy.find({ run });
  if (!rules || !banIn(rules)) return undefined;
  const wish = (await findWishes(runtime)).find(({ repo }) => repo !== run.repo);
  if (!wish) {
    runtime.progress(NO_WORK.message);
    return undefined;
  }
  const move: Move = (walk) => {
    for (const { name } of [isFindersChoice, hint, planFirst]) {
      if (name in run.facts) walk.run.facts[name] = run.facts[name];
    }
  };
  return { id: (await reserveRun(wish, runtime)).run.id, move };
}
