// The scripted model. It knows only what its brief says and what is in the checkout, as a real one would.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Line, PLAN, QUICK_SCRIPT, type Script } from '../../playground/demo/script.ts';

export const README = 'README.md';
export const FIX = 'Seconds are rounded to the nearest.';

/** Each piece of work is one line in a file of its own, by which it is known through any rebase or squash. */
export function noteOf(id: number): { path: string; line: string } {
  return { path: `changes/${id}.doc.md`, line: `Note ${id}.` };
}

const WISHES = {
  note: 'Please add a changelog note.',
  question: 'Why is that so?',
  squash: 'Please squash.',
  rebase: 'Please rebase.',
};
export type Wish = keyof typeof WISHES;

export const wordsOf = (id: number, wish: Wish): string => `Point ${id}: ${WISHES[wish]}`;
export const answerTo = (id: number): string => `Answer ${id}.`;

const READINGS: Record<Wish, object> = {
  note: { intent: 'nit', action: 'change' },
  question: { intent: 'question', action: 'reply' },
  squash: { intent: 'nit', action: 'reply', operations: [{ do: 'squash' }] },
  rebase: { intent: 'nit', action: 'reply', operations: [{ do: 'rebase' }] },
};

interface Said {
  number: number;
  id: number;
  wish?: Wish;
}

function commentsIn(brief: string): Said[] {
  const sections = brief.split(/^### Comment /m).slice(1);
  return sections.map((section) => {
    const [, id, words] = /^Point (\d+): (.*)$/m.exec(section) ?? [];
    const wish = (Object.keys(WISHES) as Wish[]).find((name) => WISHES[name] === words);
    return { number: Number.parseInt(section, 10), id: Number(id), wish };
  });
}

const saying = (answer: object, edits: Line['edits'] = []): Line => ({ note: '', answer, edits });

/** The change is to the README and rounds add changelog notes, since those need the fewest runs in the sandbox. */
export function scriptFor(checkout: () => string): Script {
  const readme = (): string => readFileSync(join(checkout(), README), 'utf8');
  const keepBoth = (): Line => saying({}, [{ path: README, from: '', to: readme().replace(/^[<=>]{7}.*\n/gm, '') }]);
  // The other lines on our side are those of a commit that the base has dropped.
  const keepFix = (): Line => {
    const text = readme().replace(/^=======\n[\s\S]*?^>{7}.*\n/gm, `${FIX}\n`);
    return saying({}, [{ path: README, from: '', to: text.replace(/^<{7}.*\n/gm, '') }]);
  };
  const classify: Script[string] = ({ brief }) =>
    saying({
      comments: commentsIn(brief).map(({ number, wish }) => ({
        number,
        trust: 'safe',
        ...(wish ? { ...READINGS[wish], wants: WISHES[wish] } : { intent: 'none', action: 'none' }),
      })),
    });
  const noLessons = (): Line => saying({ lessons: [] });
  const subject = 'docs: say how seconds are rounded';
  return {
    ...QUICK_SCRIPT,
    'find-commands': () => saying({ test: `grep -q timespan ${README}`, results: 'exit' }),
    plan: () => saying({ plan: { ...PLAN, kind: 'docs', files: [{ path: README, why: 'say it' }] } }),
    build: () =>
      saying({ subject, untestable: 'It is prose.' }, [{ path: README, from: '', to: `${readme()}${FIX}\n` }]),
    describe: () =>
      saying({
        title: subject,
        summary: 'The README now says how seconds are rounded.',
        template: { path: '.github/pull_request_template.md', filled: '{{summary}}\n\n{{closing}}\n\n{{testing}}' },
        explain: ['Why there? People look there first.'],
      }),
    'resolve-rebase': keepFix,
    'resolve-conflict': keepBoth,
    classify,
    'last-comments': classify,
    address: ({ brief }) => {
      const notes = commentsIn(brief).flatMap(({ id, wish }) => (wish === 'note' ? noteOf(id) : []));
      const edits = notes.map(({ path, line }) => ({ path, from: '', to: `${line}\n` }));
      const isDone = notes.every(({ path }) => existsSync(join(checkout(), path)));
      return saying({ subject: 'docs: add a note', ...(isDone && { declined: ['It is there already.'] }) }, edits);
    },
    reply: ({ brief }) =>
      saying({
        replies: commentsIn(brief).flatMap(({ number, id, wish }) =>
          wish ? { to: number, text: answerTo(id), claims: [] } : [],
        ),
      }),
    'distil-round': noLessons,
    distil: noLessons,
  };
}
