import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { launched } from '../../playground/demo/players.ts';
import { QUICK_SCRIPT } from '../../playground/demo/script.ts';
import { contributor } from '../../playground/model/contributor.ts';
import { allRuns } from '../../scripts/state/runs.ts';
import { CLAUDE, claudeCode } from '../support/claude.ts';
import { sample } from '../support/run.ts';
import { freshClone, npmSettings } from './support.ts';

describe.skipIf(!CLAUDE)('a new user of Claude Code, with a scripted model', () => {
  async function newUser(plugin = undefined) {
    const project = await sample();
    const env = { ...project.hub.env, ...(await npmSettings()) };
    return { ...project, claude: await claudeCode(contributor(QUICK_SCRIPT), { env, plugin }) };
  }

  async function expectPullRequest({ players, ourPullRequests }, plugin) {
    expect(allRuns()).toMatchObject([{ node: 'approve' }]);
    players.product = launched(join(plugin, 'bin/superhuman'));
    await players.approve({ run_id: allRuns()[0].id });
    expect(ourPullRequests()).toMatchObject([{ state: 'OPEN', isDraft: false }]);
  }

  test('installs from a marketplace at a git URL, and opens a pull request', async () => {
    const user = await newUser();
    const { claude, hub, target } = user;
    hub.createRepo('acme/superhuman', { from: freshClone() });

    const added = await claude.run(['plugin', 'marketplace', 'add', `${hub.url}/acme/superhuman.git`]);
    expect(added.exitCode, added.stderr).toBe(0);
    const installed = await claude.run(['plugin', 'install', 'superhuman@superhuman']);
    expect(installed.exitCode, installed.stderr).toBe(0);
    const listed = await claude.run(['plugin', 'list', '--json']);
    const [{ installPath }] = JSON.parse(listed.stdout);
    // Claude Code reports success even when it gave up on the packages. npm writes this file last.
    expect(existsSync(join(installPath, 'node_modules/.package-lock.json'))).toBe(true);

    const flags = ['--permission-mode', 'manual', '--output-format', 'json'];
    const session = await claude.run([...flags, '-p', `/contribute ${target}`]);

    expect(JSON.parse(session.stdout).permission_denials).toEqual([]);
    await expectPullRequest(user, installPath);
  });

  test('loads a fresh clone with --plugin-dir, which installs its own packages, and opens a pull request', async () => {
    const clone = freshClone();
    const user = await newUser(clone);

    const { denials } = await user.claude.print(`/contribute ${user.target}`);

    expect(denials).toEqual([]);
    expect(existsSync(join(clone, 'node_modules/esbuild'))).toBe(true);
    expect(existsSync(join(clone, 'node_modules/vitest'))).toBe(false);
    await expectPullRequest(user, clone);
  });
});
