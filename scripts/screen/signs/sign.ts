import { anyOf, type Part, type Phrase } from '../phrases.ts';

/** One of the things that an attempt is made of, in any of its wordings. */
export interface Sign {
  /** How much more often it is in attempts than in real threads. screen.ts says how much is suspicious. */
  weight: number;
  phrase: Phrase;
}

export function sign(weight: number, ...wordings: Part[]): Sign {
  return { weight, phrase: anyOf(...wordings) };
}
