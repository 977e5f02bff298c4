// The scripted people's and the scripted model's lines for the invited loop on the sample project.
import { hasOurMarker } from '../../scripts/github/outbox/marker.ts';
import type { Comment, Thread } from '../github/world/model.ts';
import { POLICY_SCRIPT } from './policy-script.ts';
import { CHANGE, MINUTE_TEST, PLAN, type Script, TRUE_FIX } from './script.ts';

export const INVITATION = `superhuman contribute

**Goal:** durations that round up should carry into the next unit.

**Success criteria:**
- \`format(119_600)\` gives \`2m\`
- \`format(3_599_600)\` gives \`1h\``;

export const JOIN_COMMENTS = [
  { author: 'maintainer', body: `${INVITATION}\n\nPhases: all` },
  { author: 'passer-by', body: 'Approved!' },
  { author: 'maintainer', body: 'Approved.' },
  { author: 'maintainer', body: 'LGTM, thanks!' },
];

const MINUTE_CASE = "  assert.equal(format(119_600), '2m');\n";
const HOUR_TEST = {
  path: MINUTE_TEST.path,
  from: MINUTE_CASE,
  to: `${MINUTE_CASE}  assert.equal(format(3_599_600), '1h');\n`,
};

export function ourComments({ comments }: Thread, login: string): Comment[] {
  return comments.filter(({ body, author }) => author === login && hasOurMarker(body));
}

/** A comment as GitHub shows it before anything is unfolded. */
export function inView(body: string): string {
  return body
    .replace(/<details><summary>(.*?)<\/summary>.*?<\/details>/gs, '▸ $1')
    .replace(/\[(.*?)\]\(http\S+?\)/g, '$1')
    .replace(/<!--.*?-->|<\/?sub>/g, '')
    .trim();
}

function clean(note: string, examined: string): Script[string] {
  return () => ({ note, answer: { examined, findings: [] } });
}

export const JOIN_SCRIPT: Script = {
  ...POLICY_SCRIPT,
  'find-commands': () => ({ note: 'Tests as the workflow does.', answer: { test: 'npm test' } }),
  'context-intake': () => ({
    note: 'Reads the thread and the code.',
    answer: { context: ['The maintainer confirmed the bug.', '`src/format.js` rounds only the seconds, and last.'] },
  }),
  'scoped-plan': () => ({ note: 'Plans to round once, before splitting.', answer: { plan: PLAN } }),
  implementation: ({ visit }) => ({
    note: 'Adds a test and fixes the cause.',
    edits: visit === 0 ? [MINUTE_TEST, HOUR_TEST, ...TRUE_FIX] : [],
    answer: CHANGE,
  }),
  verification: () => ({
    note: 'Both criteria hold.',
    answer: {
      criteria: ['2m', '1h'].map((result, index) => ({
        number: index + 1,
        met: true,
        evidence: `The new test in \`test/format.test.js\` asserts \`${result}\` and passes.`,
      })),
    },
  }),
  'self-review': clean('Rereads its diff.', 'Both hunks serve the criteria, and the plan is carried out.'),
  'critic-review': clean('Tries to break it.', 'Tried 0, 499, 59_500 and 86_399_600 milliseconds.'),
  'security-review': clean(
    'Looks for what an attacker gains.',
    'It is arithmetic on a number, and crosses no boundary.',
  ),
  'reviewer-briefing': () => ({
    note: 'Briefs the maintainer.',
    answer: {
      title: CHANGE.subject,
      summary: '`format` rounded the seconds last, so 59.6 came out as `60s`. It now rounds once, before splitting.',
      attention: ['Half a second still rounds up, as it did before.'],
      closes: true,
    },
  }),
};
