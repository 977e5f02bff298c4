import { describe, expect, it } from 'vitest';
import { schemaFaults } from '../../scripts/lib/schema.ts';
import {
  allowsUnattendedPublishing,
  commitMessageFaults,
  disclosureFor,
  ruleAgainstIssue,
  trailersFor,
} from '../../scripts/policy/enforce.ts';
import { scanPolicy } from '../../scripts/policy/scan.ts';
import { checkPolicyAnswer, settlePolicy } from '../../scripts/policy/settle.ts';

const path = 'CONTRIBUTING.md';
const answerOf = (fields) => ({ ai: 'none', demands: [], doubts: [], ...fields });

function policyOf(text, fields?) {
  const documents = [{ path, text }];
  return settlePolicy(scanPolicy(documents), fields && answerOf(fields), documents);
}

describe("the model's reading", () => {
  const text = 'Welcome.\n\nOnly **flesh and\nblood** may write here.';
  const faultsOf = (fields) => checkPolicyAnswer(answerOf(fields), [{ path, text }]);
  const demands = [{ kind: 'verdict', path, quote: 'only flesh and blood may write here' }];

  it('adds a ban, at the line that it quotes', () => {
    const policy = policyOf(text, { ai: 'banned', demands });
    expect(faultsOf({ ai: 'banned', demands })).toEqual([]);
    expect(policy).toMatchObject({ ai: 'banned', demands: [{ kind: 'verdict', line: 3 }] });
    expect(schemaFaults('policy', policy)).toEqual([]);
  });

  it('lifts neither a ban nor a rule', () => {
    const { ai, demands } = policyOf('AI-generated code is forbidden. Sign the CLA.', { ai: 'none' });
    expect([ai, demands.map(({ kind }) => kind)]).toEqual(['banned', ['verdict', 'cla']]);
  });

  it.each([
    [{ demands: [{ kind: 'cla', path, quote: 'You must sign the CLA' }] }, 'not in the file'],
    [{ ai: 'conditional' }, 'quote a verdict'],
    [{ trailer: 'Signed-off-by: Someone' }, 'credits the AI'],
    [{ disclosure_wording: 'AI was used, @everyone' }, 'no mention'],
  ])('is sent back when the files do not bear it out: %j', (fields, fault) => {
    expect(faultsOf(fields).join()).toContain(fault);
  });
});

describe('unattended publishing', () => {
  it.each(['Run the tests.', 'You may use AI tools. Please disclose their use.'])('is allowed: %s', (text) =>
    expect(allowsUnattendedPublishing(policyOf(text))).toBe(true),
  );

  it.each([
    'AI-generated code is forbidden.',
    'Using AI is discouraged.',
    'You must review all AI-generated code.',
    'Describe the pull request in your own words.',
    'You must be assigned first.',
    'Sign off your commits.',
    'Sign the CLA.',
  ])('is refused: %s', (text) => expect(allowsUnattendedPublishing(policyOf(text))).toBe(false));

  it('is refused where the dictated disclosure claims a review', () => {
    const policy = policyOf('Run the tests.', { disclosure_wording: 'I used AI and reviewed the result.' });
    expect(allowsUnattendedPublishing(policy)).toBe(false);
  });
});

describe('commits', () => {
  it('carry no credit where the repo asks for none', () => {
    const policy = policyOf('Run the tests.');
    expect(trailersFor(policy, 'Test <test@example.com>')).toEqual([]);
    expect(commitMessageFaults(policy, 'Fix\n\nCo-authored-by: Claude <a@example.com>')).toHaveLength(1);
  });

  it('carry the wanted trailer, and the sign-off only once it is given', () => {
    const policy = policyOf('Commits made with AI need an Assisted-by trailer.\n\nSign off your commits.');
    const faultsWith = (signOff?) =>
      commitMessageFaults(policy, ['Fix', '', ...trailersFor(policy, signOff)].join('\n'));
    expect(commitMessageFaults(policy, 'Fix')).toHaveLength(2);
    expect(faultsWith()).toEqual(["The commit lacks the person's sign-off."]);
    expect(faultsWith('Test <test@example.com>')).toEqual([]);
  });

  it('carry no trailer that another rule forbids', () => {
    const text = 'Commits made with AI need an Assisted-by trailer.\n\nNever name an AI in an Assisted-by trailer.';
    expect(trailersFor(policyOf(text))).toEqual([]);
  });
});

it('keeps off a starter issue only where the repo reserves them', () => {
  const reserving = policyOf('Do not use AI on good first issues.');
  expect(ruleAgainstIssue(reserving, ['Good First Issue'])).toMatchObject({ path, line: 1 });
  expect(ruleAgainstIssue(reserving, ['bug'])).toBeUndefined();
  expect(ruleAgainstIssue(policyOf('Run the tests.'), ['good first issue'])).toBeUndefined();
});

it("discloses in the repo's words and in ours, and claims approval only where it was given", () => {
  const policy = policyOf('Run the tests.', { disclosure_wording: 'Tools: Claude Code' });
  expect(disclosureFor(policy, true)).toMatch(/^Tools: Claude Code\n\n.*AI agent.*I approved it/);
  expect(disclosureFor(policy, false)).toContain('without human review');
});
