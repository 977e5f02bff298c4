import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { parseRepo } from '../../scripts/lib/repo.ts';
import { trustRepo } from '../../scripts/state/config.ts';
import { checkoutDir } from '../../scripts/state/paths.ts';
import { commitFiles, gitIn, tempDir } from './files.ts';

/** A run's checkout, where it really lives: under the state root. A trusted one works without a sandbox too. */
export function workspaceWith(files = {}, { trusted = true } = {}) {
  const repo = parseRepo('acme/widget');
  const checkout = checkoutDir('run-1');
  mkdirSync(checkout, { recursive: true });
  gitIn(checkout, 'init', '--quiet', '-b', 'main');
  commitFiles(checkout, files, 'Start');
  if (trusted) trustRepo(repo);
  const origin = { url: 'http://127.0.0.1:9/acme/widget.git', token: 'unused' };
  return { repo, run: 'run-1', checkout, origin, progress() {} };
}

export function has(program) {
  return !execaSync(program, ['--version'], { reject: false }).failed;
}

/** A PATH that holds these programs alone. */
export function pathWith(...programs) {
  const folder = tempDir();
  for (const program of programs) {
    symlinkSync(execaSync('sh', ['-c', `command -v ${program}`]).stdout, join(folder, program));
  }
  return folder;
}
