import { INVITATION, JOIN_SCRIPT } from '../../playground/demo/join-script.ts';
import { applyEdits } from '../../playground/demo/players.ts';
import { git } from '../../playground/github/world/bare.ts';
import { SAMPLE_REPO } from '../../playground/seed.ts';
import { hasOurMarker } from '../../scripts/github/outbox/marker.ts';
import { readCommands, runFor } from '../../scripts/invite/arm.ts';
import { REGISTRY } from '../../scripts/registry.ts';
import { briefOf } from '../../scripts/runtime/brief.ts';
import { driveToRest } from '../../scripts/runtime/driver.ts';
import { submitting } from '../../scripts/runtime/moves.ts';
import { stepOf, walkOf } from '../../scripts/runtime/walk.ts';
import { checkoutDir } from '../../scripts/state/paths.ts';
import { allRuns, readRun } from '../../scripts/state/runs.ts';
import { updateState } from '../../scripts/state/state.ts';
import { standIn } from '../support/github.ts';
import { seed } from '../support/run.ts';
import { hasSandbox } from '../support/sandbox.ts';

export const SHORT = 'superhuman execute\nskip plan, review-chain';

export function configure(settings) {
  updateState('config.json', { role: 'user' }, (config) => ({ ...config, ...settings }));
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
      const turn = { ...JOIN_SCRIPT, ...script }[node]({ visit, brief });
      applyEdits(checkoutDir(id), turn.edits ?? []);
      await driveToRest(id, runtime, submitting({ text: JSON.stringify(turn.answer) }));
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
    ours: () => thread.comments.filter(({ body, author }) => author === hub.login && hasOurMarker(body)),
    delivered: () => hub.world.pullRequests().find(({ author }) => author === hub.login),
  };
}

export function filesOf({ repository, baseRefOid, headRefOid }) {
  return git(repository.dir, ['diff', '--name-only', `${baseRefOid}...${headRefOid}`]).split('\n');
}
