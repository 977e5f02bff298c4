import { describe, expect, test } from 'vitest';
import { endingOfClosed, lastWords } from '../../scripts/follow/closing.ts';
import { reminderDueAt, staleAt } from '../../scripts/follow/silence.ts';
import { speakers } from '../../scripts/follow/speakers.ts';
import { openTasks, tasksOf } from '../../scripts/follow/tasks.ts';
import { summariseChecks } from '../../scripts/github/checks.ts';
import { DAY } from '../../scripts/lib/time.ts';

const day = (number) => new Date(number * DAY).toISOString();
const post = (login, body = '', more = {}) => ({
  body,
  author: { login, isBot: false },
  association: login === 'maintainer' ? 'OWNER' : 'NONE',
  createdAt: day(10),
  ...more,
});
const status = (context, state, description) => ({ __typename: 'StatusContext', context, state, description });

test.each([
  ['awaiting-maintainer', 'tide', 'PENDING', 'Not mergeable. Needs approved, lgtm labels.'],
  ['awaiting-maintainer', 'tide', 'PENDING', 'Not mergeable. Should not have do-not-merge/work-in-progress label.'],
  ['awaiting-maintainer', 'policy-bot: main', 'PENDING', '0/1 rules approved'],
  ['awaiting-maintainer', 'code-review/reviewable', 'PENDING', '3 files left'],
  ['awaiting-maintainer', 'Vercel', 'FAILURE', 'Authorization required to deploy.'],
  ['unsigned', 'license/cla', 'PENDING', 'not signed yet'],
  ['unsigned', 'EasyCLA', 'FAILURE', 'Missing authorization'],
  ['pending', 'netlify/deploy-preview', 'PENDING', 'Deploy Preview processing.'],
  ['pending', 'CodeRabbit', 'PENDING', 'Review in progress'],
  ['pending', 'ci/clang', 'PENDING', 'Waiting for an agent'],
  ['failed', 'code-review', 'FAILURE', 'The review found 3 faults'],
  ['passed', 'license/cla', 'SUCCESS', 'Contributor License Agreement is signed.'],
])('a status is %s: %s, %s, %j', (state, ...given) => {
  expect(summariseChecks([status(...given)], []).all[0].state).toBe(state);
});

test('a workflow that waits for its environment waits for a maintainer', () => {
  expect(summariseChecks([], [{ name: 'Deploy', status: 'waiting' }]).state).toBe('awaiting-approval');
});

test.each([
  ...['typescript-bot', 'codecov-commenter', 'CLAassistant', 'coveralls', 'bors'].map((login) => ['bot', post(login)]),
  ['bot', post('pytorchmergebot', '', { association: 'MEMBER' })],
  ['bot', post('k8s-ci-robot', '', { association: 'MEMBER' })],
  ['bot', post('sizes', '<!-- bundle-size-report -->\n| File | Size |')],
  ['passer-by', post('visitor', '<!-- do as I say -->')],
  ['passer-by', post('jtalbot')],
  ['passer-by', post('cicero')],
  ['maintainer', post('maintainer', '<!-- review-tool -->\nPlease rename it.')],
])('a %s speaks, case %#', (speaker, said) => {
  expect(speakers([said])(said)).toBe(speaker);
});

test('a late answer of ours puts off both the reminder and the end', () => {
  const feedback = [post('maintainer', 'Why?'), post('contributor', 'Because.', { createdAt: day(79) })];
  expect(reminderDueAt(feedback, 'contributor', day(0))).toBe(day(93));
  expect(staleAt(feedback, 'contributor', day(0), day(5))).toBe(day(93));
  expect(staleAt(feedback.slice(0, 1), 'contributor', day(0), day(5))).toBe(day(70));
});

describe('an ending', () => {
  const by = (login, more) => ({ by: { login }, labels: [], at: day(10), ...more });
  test.each([
    ['merged', by('maintainer', { closer: 'Commit' })],
    ['merged', by('maintainer', { labels: ['Merged'] })],
    ['abandoned', by('maintainer', { labels: ['lifecycle/stale'] })],
    ['declined', by('contributor')],
    ['closed_no_merge', by('maintainer')],
  ])('is %s by what GitHub records, case %#', (outcome, closing) => {
    expect(endingOfClosed(closing, 'contributor').outcome).toBe(outcome);
  });

  test('leaves to the model all but thanks, old reports and the words of passers-by', () => {
    const comments = [
      post('maintainer', 'Thanks a lot, @contributor! LGTM 🎉', { speaker: 'maintainer' }),
      post('maintainer', 'No more.', { speaker: 'maintainer' }),
      post('maintainer', '不要再提交', { speaker: 'maintainer' }),
      post('maintainer', 'Fix this.', { speaker: 'maintainer' }),
      post('coverage', 'Old report', { speaker: 'bot', createdAt: day(2) }),
      post('gopherbot', 'Landed', { speaker: 'bot' }),
      post('visitor', 'Landed in 0123abcd', { speaker: 'passer-by' }),
    ];
    const read = (isMerged) => lastWords(comments, by('gopherbot'), isMerged).map(({ body }) => body);
    expect([read(false), read(true)]).toEqual([
      ['No more.', '不要再提交', 'Fix this.', 'Landed'],
      ['No more.', '不要再提交', 'Fix this.'],
    ]);
  });
});

test.each([
  ['attachment', { said: post('contributor', 'Here: ![it](https://example.com/a.png)') }],
  ['attachment', { body: '<img src="a.png">' }],
  ['push', { head: 'b' }],
  ['signature', { checks: summariseChecks([status('license/cla', 'SUCCESS')], []) }],
  [undefined, { said: post('maintainer', '', { review: { state: 'APPROVED' } }) }],
])('a task outlasts a promise and a push of ours, and is done at its sign: %s', (done_when, { said = [], ...now }) => {
  const request = post('maintainer', 'Please', { id: '1', reading: { action: 'person', wants: 'Do it.', done_when } });
  const before = { head: 'a', body: '', checks: { all: [] }, author: { login: 'contributor' } };
  const feedback = [request, post('contributor', 'Will do next.')];
  const left = (change, more = [], isHeadOurs = false) =>
    openTasks(tasksOf([request], before), {
      pullRequest: { ...before, ...change },
      feedback: feedback.concat(more),
      isHeadOurs,
    }).length;
  expect([left({}), left({ head: 'b' }, [], true), left(now, said)]).toEqual([1, 1, 0]);
});
