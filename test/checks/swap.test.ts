import { expect, test } from 'vitest';
import { planSwap } from '../../scripts/checks/tree/swap.ts';

const QUICK = { made: [], built: ['main.o'], builds: [{ passed: true }], buildSeconds: 5, setUp: { steps: [] } };
const SLOW = { ...QUICK, buildSeconds: 200 };

test.each([
  ['a quick build starts from nothing', QUICK, 'M main.c', { next: { built: [], builds: undefined } }],
  ['a slow build is brought up to date', SLOW, 'M main.c', { next: { built: ['main.o'], builds: undefined } }],
  ['but not after a header has changed', SLOW, 'M main.h', { next: { built: [] } }],
  ['nor after a file has gone', SLOW, 'D main.c', { next: { built: [] }, dropsCaches: false }],
  ['nor where it was cut short', { ...SLOW, builds: [{ timedOut: true }] }, 'M main.c', { next: { built: [] } }],
  ['a changelog needs no build', QUICK, 'M CHANGELOG.md', { next: { builds: QUICK.builds } }],
  ['a manifest needs its packages', QUICK, 'M app/package.json', { dropsPackages: true, needsSetUp: true }],
  ['what set-up made from the source is made again', { ...QUICK, made: ['dist/'] }, 'M a.ts', { needsSetUp: true }],
])('%s', (_, state, change, plan) => {
  const [status, path] = change.split(' ');
  expect(planSwap(state, 'next', [{ status, path }])).toMatchObject(plan);
});
