import { stringify } from 'yaml';
import { inspectCheckout } from '../../scripts/prepare/inspect.ts';
import { readConfig } from '../../scripts/state/config.ts';
import { gitIn, tempDir } from '../support/files.ts';

export const WORKFLOW = '.github/workflows/ci.yml';

/** Inspects a new checkout of these files. An object stands for its YAML, or in a `.json` file its JSON. */
export function inspectFiles(files) {
  const asText = ([path, content]) => [
    path,
    typeof content === 'string' ? content : (path.endsWith('.json') ? JSON.stringify : stringify)(content),
  ];
  const dir = tempDir(Object.fromEntries(Object.entries(files).map(asText)));
  gitIn(dir, 'init', '--quiet');
  return inspectCheckout(dir, { timeLimits: readConfig().timeLimits, now: new Date(0) });
}

/** A pull request workflow of one job. A string is a `run` step. */
export function workflow(steps, job = {}) {
  const written = steps.map((step) => (typeof step === 'string' ? { run: step } : step));
  return { on: 'pull_request', jobs: { test: { 'runs-on': 'ubuntu-latest', ...job, steps: written } } };
}
