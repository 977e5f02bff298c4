import { expect, test } from 'vitest';
import { CHANGE, TRUE_FIX } from '../../playground/demo/script.ts';
import { previewOf, says } from '../support/follow.ts';
import { answers, sample } from '../support/run.ts';

test('a reason for having no test that cannot be published is replaced with the description', async () => {
  const words = { title: CHANGE.subject, summary: 'It rounds first.', explain: ['Why?'] };
  const { playTo } = await sample({
    script: {
      build: answers({ subject: CHANGE.subject, untestable: 'Ask @someone.' }, TRUE_FIX),
      describe: says({ answer: words }, (brief) => {
        expect(brief).toMatch(/@someone[\s\S]*`untestable`/);
        return { answer: { ...words, untestable: 'It shows only on Windows.' } };
      }),
    },
  });

  const posted = previewOf(await playTo()).split('Exactly what will be posted')[1];

  expect(posted).toContain('It shows only on Windows');
  expect(posted).not.toContain('@someone');
});
