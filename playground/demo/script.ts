// The scripted model's lines for the sample project. Nothing here thinks: its first fix is too weak on purpose.

import { probeId } from '../../scripts/review/probe.ts';
import { JUDGED } from '../../scripts/review/rubric.ts';
import { POLICY_SCRIPT } from './policy-script.ts';

export interface Edit {
  path: string;
  from: string;
  to: string;
}

export interface Line {
  /** What a model would say that it is doing. */
  note: string;
  edits?: Edit[];
  /** Run before the answer is given. */
  probe?: string;
  answer: unknown;
}

/** `visit` counts how often the run has been at this node before. `brief` is the text that a model would read. */
export type Script = Record<string, (context: { visit: number; brief: string }) => Line>;

const SOURCE = 'src/format.js';
const TESTS = 'test/format.test.js';
const TEST = { command: `node --test ${TESTS}`, files: [TESTS] };

const LAST_TEST = "test('writes nothing as 0s'";
const RETURN = "  return parts.join(' ') || '0s';";
const PATCH_UP =
  "  if (parts.at(-1) === '60s' && milliseconds < 3_000_000) return format(Math.round(milliseconds / 1000) * 1000);\n";
const MINUTE_CASE = "  assert.equal(format(119_600), '2m');\n";
const HOUR_CASE = "  assert.equal(format(3_599_600), '1h');\n";

export const MINUTE_TEST: Edit = {
  path: TESTS,
  from: LAST_TEST,
  to: `test('carries a rounded second into the next unit', () => {\n${MINUTE_CASE}});\n\n${LAST_TEST}`,
};

export const TRUE_FIX: Edit[] = [
  { path: SOURCE, from: 'let rest = milliseconds / 1000;', to: 'let rest = Math.round(milliseconds / 1000);' },
  { path: SOURCE, from: "unit === 's' ? Math.round(rest) : Math.floor(rest / size)", to: 'Math.floor(rest / size)' },
];

export const PLAN = {
  kind: 'fix',
  goal: 'A duration that rounds up to a whole minute or hour is written in that unit.',
  root_cause: 'Seconds are rounded after the larger units have been taken out, so 59.6 becomes 60.',
  files: [
    { path: SOURCE, why: 'carry the rounded second' },
    { path: TESTS, why: 'regression test' },
  ],
  approach: ['Add a failing test', 'Carry 60 seconds over'],
  test_strategy: `Run ${TESTS}`,
  risks: [],
};

export const CHANGE = { subject: 'fix: carry rounded seconds into larger units', test: TEST };

/** Every dimension gets `rest`, but for those named. */
export function marks(rest: number, named: Record<string, [number, string]> = {}): Record<string, unknown> {
  const markOf = (name: string): [number, string] => named[name] ?? [rest, 'Nothing to ask for.'];
  return Object.fromEntries(JUDGED.map((name) => [name, { reason: markOf(name)[1], mark: markOf(name)[0] }]));
}

export function finding(file: string, kind: string, description: string, fix: string, more = {}): object {
  return { findings: [{ file, line: null, kind, severity: 'major', description, fix, ...more }] };
}

export const HOUR_PROBE = `cat > probe.mjs <<'EOF'
import { format } from './${SOURCE}';
console.log(format(119_600));
console.log(format(3_599_600));
process.exitCode = format(3_599_600) === '1h' ? 0 : 1;
EOF
node probe.mjs`;

export const HOUR_REVIEW: Line = {
  note: 'A probe shows that the hour in the issue still comes out as 59m 60s.',
  probe: HOUR_PROBE,
  answer: finding(SOURCE, 'bug', 'format(3_599_600) gives 59m 60s.', 'Round to seconds before splitting.', {
    probe: probeId(HOUR_PROBE),
  }),
};

const CLEAN_REVIEW: Line = { note: 'Finds nothing.', answer: { findings: [] } };

function inOrder(...lines: [Line, ...Line[]]): Script[string] {
  return ({ visit }) => lines[Math.min(visit, lines.length - 1)] ?? lines[0];
}

/** Three iterations: a patch over one symptom, then the root cause, then the missing test. */
export const SAMPLE_SCRIPT: Script = {
  ...POLICY_SCRIPT,
  'select-issue': ({ brief }) => ({
    note: 'The first issue is a confirmed bug with a reproduction.',
    answer: { issue: Number(/^## Issue (\d+)/m.exec(brief)?.[1]), reason: 'A confirmed bug with a reproduction.' },
  }),
  'find-commands': inOrder({
    note: 'The workflow runs `npm test`, and nothing needs installing.',
    answer: { test: 'npm test', test_some: `node --test ${TESTS}` },
  }),
  'choose-base': inOrder({ note: 'Nobody asks for another branch.', answer: {} }),
  dossier: inOrder({
    note: 'Notes how the project is laid out.',
    answer: { dossier: '`src/parse.js` reads durations and `src/format.js` writes them, both by `src/units.js`.' },
  }),
  plan: inOrder({ note: 'Seconds are rounded after the minutes have been taken out.', answer: { plan: PLAN } }),
  build: inOrder({
    note: 'Adds a test, and patches the first symptom only.',
    edits: [MINUTE_TEST, { path: SOURCE, from: RETURN, to: PATCH_UP + RETURN }],
    answer: CHANGE,
  }),
  score: inOrder(
    {
      note: 'It patches one symptom.',
      answer: marks(9, {
        correctness: [5, 'The second example in the issue still gives 59m 60s.'],
        test_coverage: [6, 'Only the minute is tested.'],
        style: [6, 'It patches the result instead of the arithmetic.'],
      }),
    },
    {
      note: 'The cause is cured, but the hour has no test.',
      answer: marks(10, { test_coverage: [7, 'Only the minute is tested.'] }),
    },
    { note: 'Nothing left to ask for.', answer: marks(10) },
  ),
  review: inOrder(
    HOUR_REVIEW,
    {
      note: 'Test the carry into hours too.',
      answer: finding(TESTS, 'test', 'A fix for minutes alone would pass.', 'Assert that 3_599_600 gives 1h.'),
    },
    { ...CLEAN_REVIEW, answer: { findings: [], rulings: [{ id: 2, reason: 'It is tested.', state: 'closed' }] } },
  ),
  'review-round': inOrder(CLEAN_REVIEW),
  apply: inOrder(
    {
      note: 'Replaces the patch with a fix at the root.',
      edits: [{ path: SOURCE, from: PATCH_UP, to: '' }, ...TRUE_FIX],
      answer: {},
    },
    { note: 'Adds the case.', edits: [{ path: TESTS, from: MINUTE_CASE, to: MINUTE_CASE + HOUR_CASE }], answer: {} },
  ),
  describe: inOrder({
    note: 'Writes the description.',
    answer: {
      title: CHANGE.subject,
      summary:
        '`format` rounded the seconds after taking out the larger units, so 59.6 seconds came out as `60s`. ' +
        'It now rounds once, before splitting, and the carry reaches minutes and hours.',
      template: {
        path: '.github/pull_request_template.md',
        filled: '## What and why\n\n{{summary}}\n\n{{closing}}\n\n## How it was tested\n\n{{testing}}',
      },
      explain: ['Why round first? Any rounding after the split can produce a count that belongs to the next unit.'],
    },
  }),
};

/** The same fix, right the first time. */
export const QUICK_SCRIPT: Script = {
  ...SAMPLE_SCRIPT,
  build: inOrder({ note: 'Fixes the cause.', edits: [MINUTE_TEST, ...TRUE_FIX], answer: CHANGE }),
  review: inOrder(CLEAN_REVIEW),
  score: inOrder({ note: 'Nothing to ask for.', answer: marks(10) }),
};
