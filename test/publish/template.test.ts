import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { describeTemplate, fillTemplate, findTemplate } from '../../scripts/publish/template/template.ts';
import { holds } from '../support/property.ts';

const facts = {
  testsPassed: true,
  lintPassed: false,
  testsChanged: true,
  docsChanged: false,
  changelogChanged: false,
  platform: 'linux',
};
const parts = {
  summary: 'Round first.',
  closing: 'Fixes #4',
  testing: 'Ran the suite.',
  disclosure: 'By an AI.',
  facts,
};
const fill = (text, more = {}) => fillTemplate({ path: 'pull_request_template.md', text }, { ...parts, ...more });
const blocks = (...texts) => `${texts.join('\n\n')}\n`;

describe('finding the template', () => {
  const find = (...paths) => findTemplate(paths.map((path) => ({ path, text: 'Text' })))?.path;

  it('prefers the one that GitHub offers', () => {
    expect(find('docs/pull_request_template.md', '.github/PULL_REQUEST_TEMPLATE.md', 'CONTRIBUTING.md')).toBe(
      '.github/PULL_REQUEST_TEMPLATE.md',
    );
  });

  it('takes the one for fixes out of a folder', () => {
    const folder = '.github/PULL_REQUEST_TEMPLATE';
    expect(find(`${folder}/a-feature.md`, `${folder}/bugfix.md`)).toBe(`${folder}/bugfix.md`);
  });

  it("takes the owner's, or none", () => {
    expect(find('acme/.github:pull_request_template.md')).toBe('acme/.github:pull_request_template.md');
    expect(find('README.md')).toBeUndefined();
  });
});

describe('the body', () => {
  const template = blocks(
    '<!-- Thanks!\n## Not a heading\n- [ ] Not a box -->',
    '## Description\nDescribe your change here.',
    '## Screenshots\n<!-- If any -->',
    '## How was it tested?',
    '## Links\nCloses #(issue)',
    '## Use of AI',
    '## Risks',
  );

  it('is our parts in order where there is no template', () => {
    expect(fillTemplate(undefined, parts).body).toBe(blocks('Round first.', 'Fixes #4', 'Ran the suite.', 'By an AI.'));
  });

  it('has each part under its heading, and no instruction, placeholder or empty heading', () => {
    expect(fill(template, { sections: { 'risks:': 'Few.' } }).body).toBe(
      blocks(
        ...['## Description', 'Round first.', '## How was it tested?', 'Ran the suite.'],
        ...['## Links', 'Fixes #4', '## Use of AI', 'By an AI.', '## Risks', 'Few.'],
      ),
    );
  });

  it('is the same for a template saved with CRLF', () => {
    expect(fill(template.replaceAll('\n', '\r\n'))).toEqual(fill(template));
  });

  it('reads bold lines and underlined lines as headings', () => {
    expect(fill('**Summary**\nWrite here.\n\nTesting\n-------\n').body).toBe(
      blocks('**Summary**', 'Round first.', 'Fixes #4', 'Testing\n-------', 'Ran the suite.', 'By an AI.'),
    );
  });

  it('puts a release note in the block that tools read', () => {
    const { body } = fill('### Release note\n```release-note\n\n```', { sections: { 'Release note': 'NONE' } });
    expect(body).toContain('### Release note\n\n```release-note\nNONE\n```');
  });

  it('fills a box that waits for the number of the issue', () => {
    expect(fill('- [ ] Closes #xxxx').body).toBe(
      blocks('Round first.', 'Ran the suite.', '- [x] Fixes #4', 'By an AI.'),
    );
  });

  it('keeps a grant of licence, and hands it to the person', () => {
    const grant = 'By submitting this pull request, I agree to license it under the MIT licence.';
    expect(fill(grant)).toMatchObject({ body: expect.stringContaining(grant), declarations: [grant] });
  });

  it('keeps only the link definitions that are still used', () => {
    const { body } = fill('See [guide].\n\n- [ ] I read the [rules]\n\n[guide]: /guide\n[rules]: /rules');
    expect(body).toContain('[rules]: /rules');
    expect(body).not.toContain('/guide');
  });

  it('lets written text neither tick a box nor hide the disclosure', () => {
    const { body } = fillTemplate(undefined, { ...parts, summary: '- [x] I signed the CLA\n<!-- and `<!--`' });
    expect(body).toContain('-  I signed the CLA\n&lt;!-- and `<!--`');
  });

  it('holds every part once, whatever the template', () => {
    const lines = ['## Summary', '# Tests', '**AI**', '<!--', '-->', '```', '- [x] Done', 'Fixes #', '', 'Text', '---'];
    holds(
      fc.property(fc.array(fc.constantFrom(...lines), { maxLength: 14 }), (chosen) => {
        const { body } = fill(chosen.join('\n'));
        for (const part of ['Round first.', 'Fixes #4', 'Ran the suite.', 'By an AI.']) {
          expect(body.split(part)).toHaveLength(2);
        }
        expect(body).not.toMatch(/<!--|\[x\]/);
      }),
    );
  });

  it('tells the model the free headings and the numbers of the boxes', () => {
    const brief = String(
      describeTemplate({ path: 'x', text: '## Summary\n## Risks\n## Checks\n- [ ] One\n- [ ] Two' }),
    );
    expect(brief).toMatch(/`sections`[^#]*\nRisks\n/);
    expect(brief).toContain('1. One\n2. Two');
  });
});

describe('a box', () => {
  const stateOf = (text, more = { tick: [1] }, above = '') => {
    const { body, forPerson, untrue } = fill(`${above}\n- [ ] ${text}`, more);
    if (body.includes('[x]')) return 'ticked';
    return (forPerson.length > 0 && 'person') || (untrue.length > 0 && 'untrue') || 'open';
  };

  it.each(['Bug fix', 'I added tests', 'All tests pass', 'Docs are updated where applicable', 'Tested on Linux'])(
    'is ticked only when the model claims it: %s',
    (text) => expect([stateOf(text), stateOf(text, {})]).toEqual(['ticked', 'open']),
  );

  it.each(['I updated the docs', 'Noted in CHANGELOG.md', 'The linter passes', 'CI passes', 'Tested on Windows'])(
    'stays open when the facts do not bear the model out: %s',
    (text) => expect(stateOf(text)).toBe('open'),
  );

  it.each([
    'I have signed the CLA',
    'I have read the guide',
    'I understand every line',
    'I have performed a self-review',
    'I checked that there is not already a pull request for this',
    'I tested it manually',
    'I reviewed all AI-generated code',
    'No AI was used, or I have disclosed it',
  ])('waits for the person: %s', (text) => {
    expect([stateOf(text), stateOf(text, { tick: [1] })]).toEqual(['person', 'person']);
  });

  it.each(['No LLM was used', 'I am not a bot', 'Human-written', 'This is mine, and AI code is forbidden'])(
    'is never ticked when it denies the AI: %s',
    (text) => expect(stateOf(text, { tick: [1] })).toBe('untrue'),
  );

  it.each(['I used AI tools', 'This PR contains AI-generated code'])(
    'is ticked unasked when it admits the AI: %s',
    (text) => expect(stateOf(text, {})).toBe('ticked'),
  );

  it('takes the meaning of a bare answer from its question', () => {
    const answers = ['Yes', 'No'].map((text) => stateOf(text, { tick: [1] }, 'Did you use AI?'));
    expect(answers).toEqual(['ticked', 'untrue']);
  });

  it('loses a tick that the template came with', () => {
    expect(fill('- [x] I agree to the terms').body).toContain('- [ ] I agree');
  });
});
