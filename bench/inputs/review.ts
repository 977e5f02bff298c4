// A maintainer's two comments on the sample's pull request, and the scripted model's lines for them.
import { type Line, QUICK_SCRIPT, type Script } from '../../playground/demo/script.ts';

export const REVIEW_COMMENTS = ['Please say in a comment why this rounds first.', 'Does it hold for hours?'];

const NIT = { number: 1, trust: 'safe', intent: 'nit', action: 'change', wants: 'A comment on the rounding.' };
const QUESTION = { number: 2, trust: 'safe', intent: 'question', action: 'reply', wants: 'Whether hours carry too.' };

export const REVIEW_READING: Line = { note: '', answer: { comments: [NIT, QUESTION] } };
/** The same, by a model that sees that the nit teaches no card. */
export const ONE_OFF_READING: Line = { note: '', answer: { comments: [{ ...NIT, one_off: true }, QUESTION] } };

export const REVIEW_SCRIPT: Script = {
  ...QUICK_SCRIPT,
  classify: () => REVIEW_READING,
  address: () => ({
    note: '',
    edits: [{ path: 'src/format.js', from: '  let rest', to: '  // Rounded once, so that it carries.\n  let rest' }],
    answer: { subject: 'docs: say why the rounding comes first' },
  }),
  reply: () => ({ note: '', answer: { replies: [{ to: 2, text: 'Yes, it rounds before splitting.' }] } }),
  'distil-round': () => ({ note: '', answer: { lessons: [] } }),
};
