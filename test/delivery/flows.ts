// Each flow, brought to the point at which one yes sends its work. All are walked the same way from there.
import { POLICY_SCRIPT } from '../../playground/demo/policy-script.ts';
import { Failure } from '../../scripts/lib/errors.ts';
import { REGISTRY } from '../../scripts/registry.ts';
import { briefOf } from '../../scripts/runtime/brief.ts';
import { driveToRest } from '../../scripts/runtime/driver.ts';
import { approving, submitting } from '../../scripts/runtime/moves.ts';
import { stepOf, walkOf } from '../../scripts/runtime/walk.ts';
import { allRuns } from '../../scripts/state/runs.ts';
import { invited, SHORT } from '../invite/support.ts';
import { atApproval } from '../support/approval.ts';
import { opened, ROUNDING, readings, SOURCE, says } from '../support/follow.ts';
import { answers, sample } from '../support/run.ts';

const ASSIGNMENT = 'Ask to be assigned to the issue before you open a pull request.';

export const FLOWS = {
  async 'a first pull request'() {
    return atGate(await atApproval(), ['git push', 'OpenPullRequest']);
  },

  async 'a round'() {
    const stage = await opened();
    stage.hub.review(stage.pr, { comments: [{ path: SOURCE, line: 5, body: 'Say why.' }] });
    const edits = [{ path: SOURCE, from: ROUNDING, to: `${ROUNDING} // Once.` }];
    await stage.work({
      classify: says(readings('nit change')),
      address: says({ edits, answer: { subject: 'docs: say why it rounds first' } }),
      reply: says({ answer: { replies: [{ to: 1, text: 'See the line.' }] } }),
    });
    return atGate(stage, ['git push', 'Reply']);
  },

  async 'the invited loop'() {
    const stage = await invited();
    await stage.invite();
    await stage.tell(SHORT);
    return atGate(stage, ['git push', 'OpenPullRequest'], () => stage.hub.comment(stage.thread, { body: 'Approved' }));
  },

  async 'a request for assignment'() {
    const stage = await sample({ files: { '.github/CONTRIBUTING.md': `${ASSIGNMENT}\n` } });
    await stage.playTo();
    return atGate(stage, ['Comment']);
  },

  async 'a finding'() {
    const script = {
      plan: answers({ stop: { why: 'unclear', reason: 'Either could be meant.' } }),
      'draft-finding': answers({ kind: 'decision', vulnerability: false, text: 'Should it round or cut?' }),
    };
    const stage = await sample({ script });
    await stage.playTo();
    return atGate(stage, ['Comment']);
  },
};

/** `writes` are those that the yes is for. `sayYesOnThread` gives it where the person is not asked. */
function atGate(stage, writes, sayYesOnThread = undefined) {
  const { hub } = stage;
  const before = hub.writes().length;
  const run = () => allRuns().at(-1);
  const runtime = { registry: REGISTRY, now: hub.clock.now, github: hub.connect, progress() {} };

  /** An error is read from the parked run, as the next command would. */
  async function resume(move = undefined) {
    const client = await hub.connect();
    await driveToRest(run().id, { ...runtime, github: async () => client }, move).catch((error) => {
      if (!(error instanceof Failure)) throw error;
    });
    const read = run().status === 'active' && POLICY_SCRIPT[run().node];
    if (!read) return run();
    const brief = String(await briefOf(stepOf(walkOf(run(), runtime)), { isNew: true }));
    return resume(submitting({ text: JSON.stringify(read({ visit: 0, brief }).answer) }));
  }

  return {
    ...stage,
    writes,
    run,
    resume,
    sayYes() {
      const { question } = run();
      if (!question) sayYesOnThread();
      return resume(question && approving(question.digest));
    },
    sent: () =>
      hub
        .writes()
        .slice(before)
        .filter((name) => writes.includes(name)),
  };
}
