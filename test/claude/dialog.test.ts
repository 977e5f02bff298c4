import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bash } from '../../playground/model/conversation.ts';
import { digestOf } from '../../scripts/lib/digest.ts';
import { stateRoot } from '../../scripts/state/paths.ts';
import { atApproval } from '../support/approval.ts';
import { CLAUDE, claudeCode } from '../support/claude.ts';
import { HAS_TMUX, inTerminal } from '../support/terminal.ts';

const QUESTION = 'Do you want to proceed?';

/** The words in `text` that are tokens still good for this question. */
function liveTokensIn(text, { run_id, question }) {
  const permits = readdirSync(join(stateRoot(), 'permits'));
  const words = text.match(/[0-9a-f]{32}/g) ?? [];
  return words.filter((word) => permits.includes(digestOf([word, 'approve', run_id, question.digest])));
}

describe.skipIf(!CLAUDE || !HAS_TMUX)("Claude Code's dialog", () => {
  test('publishes after a yes, and never after a no or with nobody there', async () => {
    const { hub, gate, ourPullRequests } = await atApproval();
    const approve = `superhuman approve --run ${gate.run_id}`;
    const claude = await claudeCode(
      function* () {
        const first = yield* bash(approve);
        if (first.isError && !first.text.includes("doesn't want to proceed")) return 'Nobody is there.';
        yield* bash(approve);
        return 'The script is over.';
      },
      { env: hub.env },
    );

    const unattended = await claude.print('Ask the person.', '--allowedTools', 'Bash');
    expect(unattended.denials).toMatchObject([{ tool_name: 'Bash' }]);

    const terminal = await inTerminal([CLAUDE, 'Ask the person.', ...claude.flags], claude);
    const dialog = await terminal.shows(QUESTION);
    for (const line of gate.question.summary.split('\n')) expect(dialog).toContain(line);
    expect(dialog).toContain(gate.question.preview);
    expect(liveTokensIn(dialog, gate)).toHaveLength(1);
    await terminal.answer('2', QUESTION);
    await terminal.say('Ask me once more.');
    await terminal.shows(QUESTION);

    expect(hub.writes()).toEqual([]);
    expect(liveTokensIn(dialog, gate)).toEqual([]);
    expect(liveTokensIn(claude.model.requests.join('\n'), gate)).toEqual([]);

    await terminal.answer('Enter', QUESTION);
    await terminal.shows('The script is over.');
    expect(ourPullRequests()).toHaveLength(1);
  });
});
