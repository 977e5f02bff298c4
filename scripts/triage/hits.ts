// What a search for issues found, as the model is shown it.
import type { Hit } from '../github/issue-search.ts';
import { withoutMarkers } from '../github/outbox/marker.ts';
import { type Prose, paragraphs, prose, quote } from '../lib/prose.ts';
import { clip } from '../lib/text.ts';
import { screenText } from '../screen/screen.ts';

const MAX_BODY_LENGTH = 500;

/** Nobody has chosen these threads, so one that addresses an agent is passed over and halts nothing. */
export function abridge(hit: Hit): Hit {
  const body = clip(withoutMarkers(hit.body), MAX_BODY_LENGTH);
  const { suspicious } = screenText(`${hit.title}\n${body}`, { isMaintainer: false });
  return suspicious ? { ...hit, title: '(left out, since it addresses an agent)', body: '' } : { ...hit, body };
}

export function describeHits(found: readonly Hit[]): Prose {
  return paragraphs(
    ...found.map(
      ({ number, state, kind, title, body }) => prose`#${number}, ${state} ${kind}:${quote(`${title}\n${body}`)}`,
    ),
  );
}
