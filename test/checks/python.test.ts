import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { proveFix } from '../../scripts/build/proof/proof.ts';
import { takeBaseline } from '../../scripts/checks/checks.ts';
import { commandsOf } from '../../scripts/prepare/recipe/recipe.ts';
import { readConfig } from '../../scripts/state/config.ts';
import { tempDir } from '../support/files.ts';
import { serve } from '../support/server.ts';
import { has } from '../support/workspace.ts';
import { changed } from './support.ts';

/** A build backend that can only make editable installs. Its `wheel` also builds the index's own. */
const BACKEND = `
import os, zipfile
def wheel(folder, name, files, requires=''):
    info, file = name + '-1.0.dist-info/', name + '-1.0-py3-none-any.whl'
    files[info + 'METADATA'] = 'Metadata-Version: 2.1\\nName: %s\\nVersion: 1.0\\n%s' % (name, requires)
    files[info + 'WHEEL'] = 'Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n'
    files[info + 'RECORD'] = ''.join(path + ',,\\n' for path in [*files, info + 'RECORD'])
    with zipfile.ZipFile(os.path.join(folder, file), 'w') as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return file
def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    return wheel(wheel_directory, 'widget', {'widget.pth': os.path.abspath('lib')}, 'Requires-Dist: tinysum\\n')
`;

const BUILD_INDEX = `
import tinybuild
tinybuild.wheel('.', 'tinybuild', {'tinybuild.py': open('tinybuild.py').read()})
tinybuild.wheel('.', 'tinysum', {'tinysum.py': 'total = sum'})
`;

const testOf = (name, claim) =>
  `import unittest, widget\nclass Add(unittest.TestCase):\n    def test_${name}(self): self.assertTrue(${claim})\n`;

// Only an install can find a package under lib/.
const PROJECT = {
  'pyproject.toml': `[project]\nname = "widget"\nversion = "1.0"\ndependencies = ["tinysum"]
[build-system]\nrequires = ["tinybuild"]\nbuild-backend = "tinybuild"\n`,
  'lib/widget.py': 'from tinysum import total\ndef add(a, b): return total([a, -b])\n',
  'test_zero.py': testOf('zero', 'widget.add(1, 0) == 1'),
};
const FIX = {
  'lib/widget.py': PROJECT['lib/widget.py'].replace('-b', 'b'),
  'test_add.py': testOf('adds', 'widget.add(1, 2) == 3'),
};

async function serveIndex() {
  const folder = tempDir({ 'tinybuild.py': BACKEND });
  execFileSync('python3', ['-B', '-c', BUILD_INDEX], { cwd: folder });
  const { url, asked } = await serve(({ url: path }, response) => {
    if (path.endsWith('.whl')) return response.end(readFileSync(join(folder, path)));
    const file = `${path.split('/').at(-2)}-1.0-py3-none-any.whl`;
    response.setHeader('content-type', 'text/html').end(`<a href="/${file}">${file}</a>`);
  });
  vi.stubEnv('PIP_INDEX_URL', `${url}/simple`).stubEnv('UV_DEFAULT_INDEX', `${url}/simple`);
  onTestFinished(() => vi.unstubAllEnvs());
  return asked;
}

for (const [tool, setup, python] of [
  ['pip', 'python -m pip install .', 'python'],
  ['uv', 'uv sync', 'uv run python'],
]) {
  const isMissing = !has('python3') || (tool === 'uv' && !has('uv'));
  test.skipIf(isMissing)(`${tool} installs from an index, and the baseline and the proof run`, async () => {
    const asked = await serveIndex();
    const { workspace, span } = changed(PROJECT, FIX);
    const commands = commandsOf({ setup: [setup], test: `${python} -m unittest -v` }, readConfig().timeLimits);

    const { setUp, checks } = await takeBaseline(workspace, commands, span.base);
    expect(setUp.steps.map(({ excerpt }) => excerpt)).toEqual([undefined]);
    expect(asked).toContain('/tinysum-1.0-py3-none-any.whl');
    expect(checks).toMatchObject([{ passed: true, tests: { passed: 1 } }]);

    const test = { command: `${python} -m unittest -v test_add`, files: ['test_add.py'] };
    expect(await proveFix(workspace, commands, { ...span, test })).toMatchObject({ verdict: 'proven' });
  });
}
