import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { buildQueries } from '../../scripts/finder/build_queries.ts';
import { parsePreferences } from '../../scripts/finder/preferences/parse.ts';
import { revise } from '../../scripts/finder/preferences/revise.ts';
import { Failure } from '../../scripts/lib/errors.ts';
import { holds } from '../support/property.ts';

const queriesOf = (text) => buildQueries(parsePreferences(text).filters);
const filters = (...lines) => ['## Filters', ...lines].join('\n');

const CLEAN = filters('languages: go, c++', 'topics: cli, web:1500', 'stars: 3000');

describe('compiling', () => {
  test('gives one query for each topic, with every language', () => {
    expect(queriesOf(CLEAN)).toEqual([
      'topic:cli language:go language:c++ stars:>3000 archived:false',
      'topic:web language:go language:c++ stars:>1500 archived:false',
    ]);
  });

  test('quotes a language with a space', () => {
    expect(queriesOf(filters('languages: Jupyter Notebook'))).toEqual([
      'language:"jupyter notebook" stars:>2000 archived:false',
    ]);
  });

  test.each(['any', 'Any', 'none', 'all', ''])('"topics: %s" means no topic', (value) => {
    expect(queriesOf(filters('languages: go', `topics: ${value}`))).toEqual(['language:go stars:>2000 archived:false']);
  });

  test.each([
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['capitals', CLEAN.toUpperCase()],
    ['list bullets', CLEAN.replaceAll('\n', '\n- ')],
    ['bold keys', CLEAN.replace(/^(\w+):/gm, '**$1:**')],
    ['a colon after the heading', CLEAN.replace('Filters', 'Filters:')],
    ['no space in the heading', CLEAN.replace('## ', '##')],
    ['3k and 1.5k', CLEAN.replace('3000', '3k').replace('1500', '1.5k')],
    ['3,000 and 1,500', CLEAN.replace('3000', '3,000').replace('1500', '1,500')],
    ['a trailing comma', CLEAN.replace('c++', 'c++,')],
    ['a repeated topic', CLEAN.replace('cli', 'cli, CLI')],
    ['no-break spaces', CLEAN.replaceAll(' ', '\u00a0')],
    ['comments', `${CLEAN} # for now\n<!-- stars: 5 -->\n# topics: gui\nThese are the ones I know.`],
    ['nested lists', filters('languages:', '  - go', '  - c++', 'topics:', '- cli', '- web: 1500', 'stars: 3000')],
    ['a heading over each key', CLEAN.replace('stars:', '### Stars\nstars:')],
    ['a filter among the notes', `${CLEAN}\n## Notes\nstars: 5 is too few`],
  ])('a file with %s compiles like a clean one', (_, text) => {
    expect(queriesOf(text)).toEqual(queriesOf(CLEAN));
  });

  test.each([
    [filters('langauges: go'), /line 2: .*Did you mean "languages"/],
    [filters('languages: go', 'min-stars: 30'), /line 3: .*Did you mean "stars"/],
    [filters('languages: go', 'at least 3000 stars'), /line 3: .*Did you mean "stars"/],
    [filters('languages: go', '| topics | cli |'), /line 3: .*Did you mean "topics"/],
    [filters('languages: go', 'Notes: parsers'), /line 3: .*Did you mean "## Notes"/],
    [filters('languages: go', '## Topics', 'cli, web'), /line 3: .*Write "topics: …"/],
    [filters('languages: go', '### Topics', '- cli'), /line 3: .*Write "topics: …"/],
    [filters('languages: go', '## More', 'star: 40'), /line 3: .*Did you mean "## Filters"/],
    ['## Fitlers\nlanguages: go', /line 1: .*Did you mean "## Filters"/],
    ['languages: go', /line 1: .*Put it under "## Filters"/],
    [filters('languages: go rust'), /line 2: .*commas/],
    [filters('languages: go', 'stars: 3.000'), /line 3: "3.000" is not a star floor/],
    [filters('languages: go', 'stars: 1', 'stars: 2'), /line 4: stars is given twice/],
    [filters('topics: cli:1, cli:2'), /line 2: .*two star floors/],
    [filters('topics: cli user:someone'), /line 2: .*not a topic/],
    [filters('languages: go" fork:true'), /line 2: .*not a language/],
    [filters('topics: any'), /neither a language nor a topic/],
    [filters(`topics: ${Array.from({ length: 21 }, (_, n) => `t${n}`)}`), /21 topics/],
  ])('%j is refused with its cause', (text, message) => {
    expect(() => queriesOf(text)).toThrow(message);
  });
});

describe('revising', () => {
  const byHand =
    '# Mine\r\n\r\n## Filters:\r\n- Languages: Go # at work\r\n- stars: 3k\r\n\r\n## Notes\r\nNo GUIs.\r\n';

  test('changes only the line that it must', () => {
    expect(revise(byHand, { languages: ['rust'] })).toBe(byHand.replace('Go', 'rust'));
  });

  test('adds a note after those that are there', () => {
    expect(revise(byHand, { addedNote: 'Parsers.' })).toBe(`${byHand}Parsers.\r\n`);
  });

  test('refuses a change that would leave no query', () => {
    expect(() => revise(byHand, { languages: [] })).toThrow(/neither a language nor a topic/);
  });
});

describe('for any input', () => {
  const someFilters = fc.record({
    languages: fc.shuffledSubarray(['go', 'c++', 'c#', 'f*', 'jupyter notebook', 'objective-c'], { minLength: 1 }),
    topics: fc.uniqueArray(
      fc.record(
        { name: fc.constantFrom('cli', '3d', 'web-app', 'stars', '100-days'), floor: fc.nat(1e6) },
        { requiredKeys: ['name'] },
      ),
      { selector: ({ name }) => name },
    ),
    stars: fc.nat(1e6),
  });
  const pieces = ['go', 'fork:true', 'OR', 'NOT', '-', '"', ':', ',', ' ', '\n', '#', '3k', '：', 'stars:', '<!--'];
  const noise = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary', maxLength: 2 })));

  test('what is saved is read back, and the notes stay', () => {
    holds(
      fc.property(someFilters, someFilters, (first, second) => {
        const text = revise(revise(undefined, { ...first, notes: 'No GUIs.' }), second);
        expect(parsePreferences(text)).toEqual({ filters: second, notes: 'No GUIs.' });
      }),
    );
  });

  test('a value adds no qualifier: it is a language, a topic, a floor or a clear error', () => {
    const shape = /^(?:topic:[a-z0-9-]+ )?(?:language:(?:"[^":]+"|[^\s":]+) )*stars:>\d+ archived:false$/;
    holds(
      fc.property(fc.constantFrom('languages', 'topics', 'stars'), noise, (key, parts) => {
        try {
          for (const query of queriesOf(filters('languages: c', `${key}: ${parts.join('')}`))) {
            expect(query).toMatch(shape);
          }
        } catch (error) {
          if (!(error instanceof Failure)) throw error;
          expect(error.message).toMatch(/^preferences\.md, line \d+: /);
        }
      }),
      2000,
    );
  });
});
