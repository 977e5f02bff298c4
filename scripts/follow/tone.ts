// How each maintainer writes, so that replies can be of a piece with it.
import type { MaintainerTone, Tone } from '../../schemas/types/maintainer_tone.ts';
import { DAY, elapsed } from '../lib/time.ts';
import type { NewComment } from './comments.ts';

const KEPT_FOR = 180 * DAY;
const TERSE_WORDS = 20;

const HABITS: [signal: string, shown: RegExp][] = [
  ['thanks people', /\b(?:thanks?|thx|cheers|appreciated?)\b/i],
  ['uses emoji', /\p{Extended_Pictographic}|(?:^|\s):[a-z_+\d]+:(?:\s|$)/u],
  ['gives suggested changes', /^`{3,}suggestion/m],
  ['asks why', /\bwhy\b[^.?\n]{0,200}\?/i],
];

type Tones = MaintainerTone['maintainers'];

export function updatedTones(known: Tones, comments: readonly NewComment[], now: Date): Tones {
  const tones = new Map(Object.entries(known).filter(([, tone]) => elapsed(tone.last_updated, now) < KEPT_FOR));
  const theirs = comments.filter(({ speaker, author }) => speaker === 'maintainer' && author.login !== 'ghost');
  for (const login of new Set(theirs.map(({ author }) => author.login))) {
    const bodies = theirs.flatMap(({ author, body }) => (author.login === login ? body : []));
    tones.set(login, toneOf(bodies, tones.get(login), now));
  }
  return Object.fromEntries(tones);
}

function toneOf(bodies: string[], earlier: Tone | undefined, now: Date): Tone {
  const lengths = bodies.map((body) => body.replace(/```[\s\S]*?```|^>.*/gm, '').match(/\S+/g)?.length ?? 0);
  const median = lengths.sort((one, other) => one - other)[Math.floor(lengths.length / 2)] ?? 0;
  const habits = HABITS.filter(
    ([signal, shown]) => earlier?.signals.includes(signal) || bodies.some((body) => shown.test(body)),
  );
  return {
    prefers: median <= TERSE_WORDS ? 'terse replies' : 'replies that give the reason',
    signals: [`about ${median} words a comment`, ...habits.map(([signal]) => signal)],
    last_updated: now.toISOString(),
  };
}
