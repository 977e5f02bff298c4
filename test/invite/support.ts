import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { INVITATION, JOIN_SCRIPT, ourComments } from '../../playground/demo/join-script.ts';
import { applyEdits } from '../../playground/demo/players.ts';
import { git } from '../../playground/github/world/bare.ts';
import { SAMPLE_REPO } from '../../playground/seed.ts';
import { readCommands, runFor } from '../../scripts/invite/start.ts';
import { REGISTRY } from '../../scripts/registry.ts';
import { briefOf } from '../../scripts/runtime/brief.ts';
import { driveToRest } from '../../scripts/runtime/driver.ts';
import { submitting } from '../../scripts/runtime/moves.ts';
import { stepOf, walkOf } from '../../scripts/runtime/walk.ts';
import { checkoutDir } from '../../scripts/state/paths.ts';
import { allRuns, readRun } from '../../scripts/state/runs.ts';
import { superhuman } from '../support/cli.ts';
import { tempDir, writeFiles } from '../support/files.ts';
import { standIn } from '../support/github.ts';
import { configure, seed } from '../support/run.ts';
import { hasSandbox } from '../support/sandbox.ts';

export const SHORT = 'superhuman execute\nskip plan, review-chain';

/** One comment that starts the shortest walk. */
export const AT_ONCE = `${INVITATION}\n\nskip plan, review-chain`;
/** With no guide to read, a run needs no model before its first comment. */
export const NO_GUIDES = {
  files: { 'CONTRIBUTING.md': null, 'README.md': null, '.github/pull_request_template.md': null },
};
export const AS_TEAM = { collaborators: { maintainer: 'ADMIN', contributor: 'WRITE' } };

/** A line that gives these answers first, and then the usual one. */
export function startingWith(node, ...first) {
  return ({ visit, brief }) => first[visit] ?? JOIN_SCRIPT[node]({ visit: visit - first.length, brief });
}

/**
 * The sample project with an issue, or with `pullRequest` somebody's pull request. The maintainer and the operator are
 * authorized. Runs are walked in this process, with a scripted model.
 */
export async function invited({ files = undefined, settings = {}, pullRequest = undefined, script = {} } = {}) {
  const hub = await standIn();
  const { repo, issue } = seed(hub, settings);
  if (files) hub.push(repo, { files });
  const thread = pullRequest ? hub.openPullRequest(repo, { title: 'Begin the work', ...pullRequest }) : issue;
  const trustedRepos = (await hasSandbox()) ? [] : hub.world.repos.map((one) => one.nameWithOwner);
  configure({ authorizedUsers: ['Maintainer', hub.login], trustedRepos, watch: { repos: [SAMPLE_REPO] } });
  const github = await hub.connect();
  const said = [];
  const runtime = {
    registry: REGISTRY,
    now: hub.clock.now,
    github: async () => github,
    progress: (line) => said.push(line),
  };
  const run = () => allRuns().at(-1);
  const briefs = [];

  async function walk() {
    const { id } = run();
    await driveToRest(id, runtime);
    while (readRun(id).status === 'active') {
      const { node } = readRun(id);
      const brief = String(await briefOf(stepOf(walkOf(readRun(id), runtime)), { isNew: true }));
      const visit = briefs.filter((earlier) => earlier.node === node).length;
      briefs.push({ node, brief });
      const line = { ...JOIN_SCRIPT, ...script }[node]({ visit, brief });
      applyEdits(checkoutDir(id), line.edits ?? []);
      if (line.probe) await superhuman(['probe', '--run', id, '--on', 'head'], { input: line.probe });
      await driveToRest(id, runtime, submitting({ text: JSON.stringify(line.answer) }));
    }
    return readRun(id);
  }

  return {
    ...{ hub, repo, thread, runtime, said, run, walk, briefs },
    async invite(body = INVITATION) {
      const { id } = hub.comment(thread, { body });
      await runFor(await readCommands({ repo: SAMPLE_REPO, number: thread.number }, [id], runtime), runtime);
      return walk();
    },
    /** Comments, and walks the run as far as it then goes. */
    tell(body, author = 'maintainer') {
      hub.comment(thread, { body, author });
      return walk();
    },
    /** The same for a command that is taken before the run is walked, as the watcher or `join` does. */
    async command(body) {
      hub.comment(thread, { body });
      await runFor(await readCommands({ repo: SAMPLE_REPO, number: thread.number }, [], runtime), runtime);
      return walk();
    },
    shownTo: (node) => briefs.filter((one) => one.node === node).map(({ brief }) => brief),
    ours: () => ourComments(thread, hub.login),
    delivered: () => hub.world.pullRequests().find(({ author }) => author === hub.login),
  };
}

export function filesOf({ repository, baseRefOid, headRefOid }) {
  return git(repository.dir, ['diff', '--name-only', `${baseRefOid}...${headRefOid}`]).split('\n');
}

/** `lines` are what the script has written to `$LOG`. */
export function withScriptForClaude(script, variables = {}) {
  const bin = tempDir();
  writeFiles(bin, { claude: `#!/bin/sh\n${script}\n` });
  chmodSync(join(bin, 'claude'), 0o755);
  const env = { PATH: `${bin}:${process.env.PATH}`, LOG: join(bin, 'log'), ...variables };
  return {
    env,
    watch: (...flags) => superhuman(['watch', '--once', '--json', ...flags], { env }),
    lines: () => readFileSync(env.LOG, 'utf8').trim().split('\n'),
  };
}
