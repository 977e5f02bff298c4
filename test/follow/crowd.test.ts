import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { materialOf } from '../../bench/costs.ts';
import { addCrowd, readingsOfNothing } from '../../bench/inputs/crowd.ts';
import { readRunFile } from '../../scripts/state/run-files.ts';
import { opened } from '../support/follow.ts';
import { sample } from '../support/run.ts';

const REQUEST = 'Please keep the old name as an alias.';

test("a crowd on an issue is left in a file to search, and cannot push out a maintainer's request", async () => {
  const { hub, issue, playTo } = await sample();
  hub.comment(issue, { body: REQUEST });
  hub.comment(issue, { author: 'early', body: `The first report. ${'More. '.repeat(200)}` });
  addCrowd(hub, issue, 60);
  hub.comment(issue, { author: 'late', body: 'The last report.' });

  const shown = readRunFile((await playTo('plan')).run_id, 'thread.md');
  expect(shown.length).toBeLessThan(20_000);
  expect(shown).toMatch(new RegExp(`comments by users and 0 by maintainers.*${REQUEST}.*The last report`, 's'));
  expect(shown).not.toContain('The first report');
  expect(readFileSync(/touches: (.+)/.exec(shown)[1], 'utf8')).toContain('The first report');
});

test("of a crowd on a pull request the model reads the latest, those for us and every maintainer's", async () => {
  const { hub, pr, work, sync } = await opened();
  hub.comment(pr, { body: REQUEST });
  hub.comment(pr, { author: 'early', body: `@${hub.login} this breaks hours. ${'More. '.repeat(200)}` });
  addCrowd(hub, pr, 90);
  let read = '';
  const classify = ({ brief }) => {
    const page = [brief, ...materialOf(brief)].join('\n');
    read += page;
    return { answer: { comments: readingsOfNothing(page) } };
  };
  await work({ classify });

  expect(read).toMatch(new RegExp(`this breaks hours.*user-89:.*${REQUEST}`, 's'));
  expect(read).not.toContain('user-0:');
  const { items, moved } = await sync();
  expect([items[0].turn, moved]).toEqual(['you', []]);
  expect(items[0].reason).toMatch(/Look over \d\d comments by bots and passers-by/);
});
