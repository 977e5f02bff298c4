import type { SmokeLayer } from '../../../schemas/types/smoke_registry.ts';
import type { Checkout } from '../../git/checkout.ts';
import { type CommandSettings, toEntry } from './entry.ts';
import { dig } from './loose.ts';
import { readManifest } from './manifests.ts';

const PYTHON_PACKAGE = /^(?:src\/)?(?!tests?\/|docs?\/|examples?\/|scripts\/|bench)([A-Za-z]\w*)\/__init__\.py$/;
const PYTHON_SMOKE_TESTS = /^tests?\/(?:smoke(?=\/.*\.py$)|test_smoke\.py$)/;

/** Checks of a few seconds that show whether the project still loads, cheapest first. Many projects have none. */
export function findSmokeLayers(checkout: Checkout, settings: CommandSettings): SmokeLayer[] {
  const firstMatch = (pattern: RegExp): string[] =>
    pattern.exec(checkout.paths.find((path) => pattern.test(path)) ?? '') ?? [];
  const [, pythonPackage] = firstMatch(PYTHON_PACKAGE);
  const [smokeTests] = firstMatch(PYTHON_SMOKE_TESTS);
  const isPython = checkout.has('pyproject.toml') || checkout.has('setup.py');
  const manifest = readManifest(checkout, 'package.json');
  const script = ['smoke', 'test:smoke', 'smoke-test'].find((name) => dig(manifest, 'scripts', name));
  const layers = {
    import: isPython && pythonPackage && `python -c 'import ${pythonPackage}'`,
    'django check': checkout.has('manage.py') && 'python manage.py check',
    'go build': checkout.has('go.mod') && 'go build ./...',
    'cargo check': checkout.has('Cargo.toml') && 'cargo check',
    'smoke tests': smokeTests && `python -m pytest ${smokeTests}`,
    'smoke script': script && `npm run ${script}`,
  };
  return Object.entries(layers).flatMap(([name, cmd]) => {
    const judged = cmd ? toEntry({ cmd, category: 'other' }, settings) : undefined;
    return judged?.ok && judged.entry.allowlisted
      ? [{ name, cmd: judged.entry.cmd, timeout_s: judged.entry.timeout_s }]
      : [];
  });
}
