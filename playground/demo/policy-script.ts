// The scripted model's reading of a guide. It knows these sentences and no others.
import type { DemandKind } from '../../schemas/types/policy.ts';
import type { Script } from './script.ts';

export const BAN = 'We do not accept AI-generated contributions.';

const SENTENCES: [DemandKind, string][] = [
  ['verdict', BAN],
  ['verdict', 'You may use AI tools.'],
  ['disclosure', 'You must disclose any use of AI'],
  ['no_ai_on_starter_issues', 'Do not use AI tools on issues labelled good first issue.'],
  ['assignment_first', 'Ask to be assigned to the issue before you open a pull request.'],
  ['discussion_first', 'Open an issue and agree on the approach before you send a pull request.'],
  ['security_channel', 'Report vulnerabilities to security@example.com.'],
  ['own_words', 'Write the pull request in your own words.'],
  ['dco', 'All commits must be signed off under the DCO'],
  ['cla', 'You must sign the Contributor License Agreement.'],
];

const read: NonNullable<Script[string]> = ({ brief }) => {
  const files = brief.split(/^--- /m).slice(1);
  const demands = SENTENCES.flatMap(([kind, quote]) =>
    files.filter((file) => file.includes(quote)).map((file) => ({ kind, path: file.split('\n')[0], quote })),
  );
  const verdict = demands.find(({ kind }) => kind === 'verdict');
  const ai = verdict ? (verdict.quote === BAN ? 'banned' : 'conditional') : 'none';
  return { note: `Reads the guides. The verdict on AI is "${ai}".`, answer: { ai, demands, doubts: [] } };
};

export const POLICY_SCRIPT: Script = {
  'read-policy': read,
  'reread-policy': read,
  'reread-policy-round': read,
  'reread-policy-assignment': read,
  'reread-policy-proposal': read,
  'reread-policy-finding': read,
};
