import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { writeOrdinaryState } from '../../bench/inputs/ordinary-state.ts';
import { sampleRun } from '../../bench/inputs/records.ts';
import { plant, repo } from '../state/fixtures.ts';
import { superhuman } from '../support/cli.ts';
import { tempDir } from '../support/files.ts';
import { opened } from '../support/follow.ts';
import { chromium, openBrowser } from './chromium.ts';

async function writePage() {
  const path = join(tempDir(), 'my page.html');
  expect(await superhuman(['dashboard', '--html', path])).toMatchObject({ exitCode: 0, stdout: `Wrote ${path}\n` });
  return path;
}

test('only the person can read the page', async () => {
  expect(statSync(await writePage()).mode & 0o777).toBe(0o600);
});

test('a folder that does not exist is bad input', async () => {
  const { exitCode, stderr } = await superhuman(['dashboard', '--html', join(tempDir(), 'missing/page.html')]);
  expect({ exitCode, stderr }).toEqual({ exitCode: 2, stderr: expect.stringContaining('missing/page.html') });
});

test('a file that is not a page is never overwritten', async () => {
  const path = join(tempDir({ 'notes.txt': 'mine' }), 'notes.txt');
  expect((await superhuman(['dashboard', '--html', path])).exitCode).toBe(2);
  expect(readFileSync(path, 'utf8')).toBe('mine');
});

describe.skipIf(!chromium)('in Chromium (skipped where it is not on the PATH)', () => {
  const HOSTILE = `</span><img src=x onerror="document.title='taken'"><script>1</script>&amp;${'W'.repeat(200)}`;
  let browser: Awaited<ReturnType<typeof openBrowser>>;
  let page: string;

  beforeAll(async () => {
    const now = new Date();
    writeOrdinaryState(now);
    const issue = { number: 1, title: HOSTILE, url: 'javascript:alert(1)' };
    const pull_request = { number: 2, url: `https://github.example/"><b id="injected">` };
    const fields = { status: 'parked', waiting: { on: 'person', reason: '', why: HOSTILE }, issue, pull_request };
    plant('run.json', sampleRun(repo, now.toISOString(), { id: 'hostile', ...fields }), { run: 'hostile' });
    [browser, page] = await Promise.all([openBrowser(), writePage()]);
  });

  afterAll(() => browser?.close());

  test('the page asks for nothing but itself, and the browser has no complaint', async () => {
    expect(await browser.visit(page)).toEqual({ requests: [expect.stringMatching(/^file:/)], complaints: [] });
  });

  test("it draws the four charts and each run's place in its graph", async () => {
    await browser.visit(page);

    await browser.evaluate(() => {
      for (const details of document.querySelectorAll('.item > details')) details.open = true;
    });
    const drawn = await browser.evaluate(() =>
      [...document.querySelectorAll('[role=img], table')]
        .filter((chart) => chart.getBoundingClientRect().height > 40)
        .map((chart) => chart.ariaLabel ?? chart.textContent),
    );

    const charts = [
      /^Score by iteration: 58, 69, 75/,
      /Making the change\s*1h/,
      /: \d+ merged, \d+ closed/,
      /^Estimated \d+%/,
    ];
    for (const label of [...charts, /^At approve, node \d+ of \d+ in oss-contribution/]) {
      expect(drawn).toContainEqual(expect.stringMatching(label));
    }
  });

  test('outside text stays text', async () => {
    await browser.visit(page);

    const { text, planted } = await browser.evaluate(() => ({
      text: document.body.textContent,
      planted: document.querySelectorAll('img, script, #injected, a:not([href^="https://"])').length,
    }));

    expect(text).toContain(HOSTILE);
    expect(planted).toBe(0);
  });

  test.each([320, 375, 768, 1280])('nothing sticks out at a width of %i', async (width) => {
    await browser.visit(page, { width });

    const overflowing = await browser.evaluate(() => {
      for (const details of document.querySelectorAll('details')) details.open = true;
      const boxes = [...document.querySelectorAll('html, .panel')];
      return boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.textContent.slice(0, 40));
    });

    expect(overflowing).toEqual([]);
  });

  test.each(['light', 'dark'])('all text has a contrast of 4.5 against a %s panel', async (scheme) => {
    await browser.visit(page, { scheme });

    const { panel, inks } = await browser.evaluate(() => ({
      panel: getComputedStyle(document.querySelector('.panel')).backgroundColor,
      inks: [...document.querySelectorAll('body *')].map(
        (one) => getComputedStyle(one)[one.matches('text') ? 'fill' : 'color'],
      ),
    }));

    expect(luminance(panel) > 0.5).toBe(scheme === 'light');
    for (const ink of new Set(inks)) {
      const [darker, lighter] = [panel, ink].map(luminance).sort((one, other) => one - other);
      expect((lighter + 0.05) / (darker + 0.05), ink).toBeGreaterThanOrEqual(4.5);
    }
  });

  test('the keyboard opens a row, selects its command, and goes on to its graph', async () => {
    await browser.visit(page, { width: 320 });
    const tabTo = async (tag) => {
      for (let presses = 0; presses < 20; presses++) {
        await browser.press('Tab');
        if ((await browser.evaluate(() => document.activeElement.tagName)) === tag) return;
      }
    };

    await tabTo('SUMMARY');
    await browser.press('Enter');
    await tabTo('INPUT');
    const selected = await browser.evaluate(() => String(getSelection()));
    await tabTo('SUMMARY');
    await browser.press('Enter');

    expect(selected).toMatch(/bin\/superhuman approve --run timespan-\w+$/);
    const seen = await browser.evaluate(() => ({
      outline: getComputedStyle(document.activeElement).outlineStyle,
      current: document.querySelector('[open] [open] [aria-current=step]').textContent,
    }));
    expect(seen).toEqual({ outline: 'solid', current: 'approve human' });
  });

  test('with 22 runs that need the person, a phone shows a pull request in its first screen', async () => {
    writeOrdinaryState(new Date());
    for (let number = 1; number <= 22; number++) {
      const fields = { id: `run-${number}`, issue: { number, title: 'It breaks' }, finals: [60, 70] };
      plant('run.json', sampleRun(repo, '2020-01-01T00:00:00Z', fields), { run: fields.id });
    }
    await browser.visit(await writePage(), { width: 320 });

    const { bottom, brokenWords } = await browser.evaluate(() => {
      const list = [...document.querySelectorAll('section')].find((one) => one.textContent.startsWith('Open pull'));
      const isBroken = (one) => one.offsetHeight > 1.5 * Number.parseFloat(getComputedStyle(one).lineHeight);
      return {
        bottom: list.querySelector('li').getBoundingClientRect().bottom,
        brokenWords: [...document.querySelectorAll('h1, dt, dd')].filter(isBroken).length,
      };
    });

    expect(bottom).toBeLessThan(640);
    expect(brokenWords).toBe(0);
  });

  const MERGED = expect.stringMatching(/^Merged /);
  test.each([
    [
      'an approval with a comment and a merge',
      ({ hub, pr }) => {
        hub.review(pr, { state: 'APPROVED', body: 'Thanks! Rounding before the split is how we like it done here.' });
        hub.merge(pr);
      },
      { 'Needs you': [MERGED], 'Latest endings': [MERGED] },
    ],
    ['a close', ({ hub, pr }) => hub.close(pr), { 'Latest endings': [expect.stringMatching(/^Closed /)] }],
    [
      'an abort',
      ({ parked }) => superhuman(['abort', '--run', parked.run_id]),
      { 'Open pull requests': [expect.stringMatching(/^Open \S+ not followed \S/)] },
    ],
    [
      'a stall',
      async ({ hub, pr, next, parked }) => {
        hub.comment(pr, { body: 'Why round first?' });
        await next(parked);
      },
      {
        'Needs you': [expect.stringMatching(/^Your turn /)],
        'Open pull requests': [expect.stringMatching(/^Your turn /)],
      },
    ],
  ])('a run, played by a scripted model, is shown rightly after %s', async (_, happen, expected) => {
    const stage = await opened();
    await happen(stage);
    await stage.sync();
    await browser.visit(await writePage());

    const lists = await browser.evaluate(() =>
      [...document.querySelectorAll('.lead section')].map((list) => [
        list.querySelector('h2').firstChild.data.trim(),
        [...list.querySelectorAll('li > details > summary')].map((row) => row.textContent.replace(/\s+/g, ' ')),
      ]),
    );

    expect(Object.fromEntries(lists)).toEqual(expected);
  });
});

/** As WCAG 2 defines it. */
function luminance(colour) {
  const [red, green, blue] = colour.match(/\d+/g).map((channel) => ((channel / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}
