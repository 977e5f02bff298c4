import { rmSync } from 'node:fs';
import { parseRepo } from '../../scripts/lib/repo.ts';
import { readState, statePath } from '../../scripts/state/state.ts';
import { writeCards } from '../inputs/cards.ts';
import { count } from '../report.ts';
import { scene } from '../timing.ts';

const now = new Date();
const repo = parseRepo('bench/repo-0');

const firstCard = () => readState('lessons.jsonl', { repo })[0];

export const LESSONS_SCENE = scene({
  sizes: [100, 1000, 10_000],
  describe: (size) => `${count(size)} cards`,
  build(size) {
    writeCards({ cards: size, repos: 1 }, now);
    return size;
  },
  cases: [
    {
      command: 'lessons select --json',
      prepare: () => ['--repo', repo, '--changed', 'src/module-12/a.py'],
      proof: /A change to module 12 /,
      targets: { 10000: { times: 12 } },
    },
    { command: 'lessons list', prepare: () => ['--repo', repo], proof: /A change to module 12 / },
    { command: 'lessons show', prepare: () => [firstCard()?.id ?? ''], proof: /A change to module 0 / },
    {
      command: 'lessons retire',
      prepare: () => [firstCard()?.id ?? ''],
      proof: () => firstCard()?.status === 'retired',
      isOneOff: true,
    },
    {
      command: 'lessons upkeep --json',
      prepare(size) {
        rmSync(statePath('lessons_global.jsonl'), { force: true });
        writeCards({ cards: size, repos: 5 }, now);
        return [];
      },
      proof: () => readState('lessons_global.jsonl').some(({ scope }) => scope === 'global'),
      targets: { 10000: { times: 30 } },
    },
  ],
});
