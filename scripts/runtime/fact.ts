import type { Run } from '../../schemas/types/run.ts';
import { Failure } from '../lib/errors.ts';
import { schemaFaults } from '../lib/schema.ts';

interface HasRun {
  run: Run;
  /** The hook or brief that is running, if any, and the facts that it has declared. */
  reader?: { name: string; declared: ReadonlySet<string> };
}

/** A place in the run's record, where one hook leaves something for later ones. */
export interface Fact<T> {
  name: string;
  /** For a fact that the hook declares, and so the compiler guarantees. */
  of(step: HasRun): T;
  find(step: HasRun): T | undefined;
  set(step: HasRun, value: T): void;
  clear(step: HasRun): void;
}

/** What is wrong with each record's facts, worked out when the first is read. */
const faultsByRecord = new WeakMap<Run['facts'], string[]>();

/** `npm run types` derives the schema that the stored value is held to from `T`. */
export function fact<T>(name: string): Fact<T> {
  const find = ({ run }: HasRun): T | undefined => {
    const faults = faultsByRecord.get(run.facts) ?? schemaFaults('facts', run.facts);
    faultsByRecord.set(run.facts, faults);
    const fault = faults.find((text) => text.split(/[ .[]/)[0] === name);
    if (fault) throw damaged(run, `is damaged: in its facts, ${fault}`);
    return run.facts[name] as T | undefined;
  };
  return {
    name,
    find,
    of(step) {
      const { run, reader } = step;
      const value = find(step);
      if (value === undefined) throw damaged(run, `reached ${run.node} without its ${name}`);
      // The fact is there this time, so the run goes on. Tests fail on the warning.
      if (reader && !reader.declared.has(name)) {
        process.emitWarning(`${reader.name} reads ${name} without declaring it.`, 'UndeclaredFact');
      }
      return value;
    },
    set({ run }, value) {
      run.facts[name] = value;
    },
    clear({ run }) {
      delete run.facts[name];
    },
  };
}

function damaged({ id }: Run, what: string): Failure {
  return new Failure('internal', `Run ${id} ${what}.`, `Repair its run.json, or end it: superhuman abort --run ${id}`);
}
