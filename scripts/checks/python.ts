import { existsSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { confine } from '../exec/sandbox/confine.ts';
import { runCacheOf, runtimePath, venvOf } from '../exec/sandbox/environment.ts';
import type { Workspace } from '../exec/workspace.ts';
import { PROJECT_FILES, PYTHON_TOOL } from '../languages/python.ts';
import { readConfig } from '../state/config.ts';
import { namesIn } from '../state/disk.ts';
import { checkoutDir } from '../state/paths.ts';
import type { Check } from './check.ts';

/**
 * Arguments: the venv, the project's source folder, and whether to borrow the machine's packages. The .pth file ranks
 * the checkout above a copy of the project among those. A borrowed pytest must start under the venv's interpreter.
 */
const MAKE_VENV = `
import glob, importlib.util, os, shlex, sys, venv
folder, source, borrow = sys.argv[1], sys.argv[2], sys.argv[3] == 'true'
stale = os.path.realpath(folder + '/bin/python') != os.path.realpath(sys.executable)
needs_pip = importlib.util.find_spec('ensurepip') and (stale or not os.path.exists(folder + '/bin/pip'))
venv.create(folder, clear=stale, system_site_packages=borrow, symlinks=True, with_pip=bool(needs_pip))
for packages in glob.glob(glob.escape(folder) + '/lib/*/site-packages'):
    with open(packages + '/superhuman.pth', 'w') as file:
        file.write(source + '\\n')
for tool in ['pytest', 'coverage', 'mypy', 'pylint'] if borrow else []:
    path = folder + '/bin/' + tool
    if not os.path.exists(path):
        with open(path, 'w') as file:
            file.write('#!/bin/sh\\nexec %s -m %s "$@"\\n' % (shlex.quote(folder + '/bin/python'), tool))
        os.chmod(path, 0o755)
`;

export function isPythonCommand({ cmd }: Pick<Check, 'cmd'>): boolean {
  return PYTHON_TOOL.test(cmd);
}

export function usesPython({ checkout }: Workspace, commands: readonly Check[]): boolean {
  return commands.some(isPythonCommand) || PROJECT_FILES.some((name) => existsSync(join(checkout, name)));
}

/** If this fails, commands use the machine's Python, and the baseline says what they lack. */
export async function makeVenv(workspace: Workspace, { borrow }: { borrow: boolean }): Promise<void> {
  const { checkout } = workspace;
  const venv = venvOf(workspace);
  if (!workspace.cache) removeUnusedCaches(runCacheOf(workspace));
  const source = existsSync(join(checkout, 'src')) ? join(checkout, 'src') : checkout;
  // Not the venv's own, which may be of the version that an earlier recipe asked for.
  const python =
    runtimePath(workspace)
      .map((bin) => join(bin, 'python3'))
      .find(existsSync) ?? 'python3';
  const argv = [python, '-I', '-c', MAKE_VENV, venv, source, String(borrow)];
  const timeoutSeconds = readConfig().timeLimits.setup;
  // Not from the checkout, whose .python-version may name a version that pyenv lacks.
  await confine(workspace, { argv, cwd: '/', env: {}, network: false, timeoutSeconds });
}

function removeUnusedCaches(own: string): void {
  for (const run of namesIn(dirname(own))) {
    const folder = join(dirname(own), run);
    if (folder !== own && /^\w/.test(run) && !existsSync(checkoutDir(run)))
      rmSync(folder, { recursive: true, force: true });
  }
}
