import { expect, test } from 'vitest';
import { fetchDiscussion } from '../../scripts/github/discussion.ts';
import { SECOND } from '../../scripts/lib/time.ts';
import { standIn } from '../support/github.ts';

test("a long thread's earlier pages are read again once its last page has changed, or five seconds have passed", async () => {
  const hub = await standIn();
  const issue = hub.openIssue(hub.createRepo('acme/widget', { files: { 'a.txt': 'a\n' } }), { title: 'Long' });
  const [first] = Array.from({ length: 250 }, () => hub.comment(issue, { body: 'Me too.' }));
  const github = await hub.connect();
  const read = async () => {
    hub.requests.length = 0;
    const { comments } = await fetchDiscussion(github, 'acme/widget', issue.number);
    return [comments.length, comments[0].body, hub.requests.length];
  };

  expect(await read()).toEqual([250, 'Me too.', 3]);
  expect(await read()).toEqual([250, 'Me too.', 1]);
  hub.edit(first, { body: 'Edited.' });
  hub.comment(issue, { body: 'Approved.' });
  expect(await read()).toEqual([251, 'Edited.', 3]);
  hub.edit(first, { body: 'Edited again.' });
  hub.clock.advance(5 * SECOND);
  expect(await read()).toEqual([251, 'Edited again.', 3]);
});
