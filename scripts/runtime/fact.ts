import type { Run } from '../../schemas/types/run.ts';
import { Failure } from '../lib/errors.ts';

interface HasRun {
  run: Run;
}

/** A typed place in the run's record, where one hook leaves something for later ones. */
export interface Fact<T> {
  /** For a fact that the graph guarantees by now. */
  of(step: HasRun): T;
  find(step: HasRun): T | undefined;
  set(step: HasRun, value: T): void;
  clear(step: HasRun): void;
}

export function fact<T>(name: string): Fact<T> {
  const find = ({ run }: HasRun): T | undefined => run.facts[name] as T | undefined;
  return {
    find,
    of(step) {
      const value = find(step);
      if (value !== undefined) return value;
      const { id, node } = step.run;
      throw new Failure('internal', `Run ${id} reached ${node} without its ${name}.`, 'Abort it and start again.');
    },
    set({ run }, value) {
      run.facts[name] = value;
    },
    clear({ run }) {
      delete run.facts[name];
    },
  };
}
