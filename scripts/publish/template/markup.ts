// The markup of a template, taken by lines so that what is kept stays exactly as the maintainers wrote it.

/** Left open, a comment hides the rest of the page. One inside code is only text. */
const CODE_OR_COMMENT = /(`[^`\n]{1,200}`)|<!--[\s\S]*?(?:-->|$)/g;
/** Such as `<!-- NOTES START -->` or `<!-- end-changelog -->`, between which a bot reads. */
const MARKER = /^<!--\s*(?=[\w :./-]{1,60}-->$)(?:(?:start|begin|end)[ :_-].*|.*[ :_-](?:start|begin|end)\s*-->)$/i;

/** What leads up to a box, and what stands in it. */
export const BOX = /^([\s>]*(?:[-*+]|\d+[.)])\s+)\[( ?|x|x:[\w, -]+|person)\](?![([])/i;

export function replaceComments(text: string, replace: (comment: string) => string): string {
  return text.replace(CODE_OR_COMMENT, (match, code?: string) => code ?? replace(match));
}

export function commentsIn(text: string): string[] {
  return [...text.matchAll(CODE_OR_COMMENT)].flatMap(([match, code]) => (code ? [] : match));
}

export function isMarker(comment: string): boolean {
  return MARKER.test(comment);
}

/** The words of a line that is a box. */
export function wordsOfBox(line: string): string {
  return line.replace(BOX, '').trim();
}

/** Text that can neither bring a ticked box nor hide what follows it. */
export function inert(text: string): string {
  const shown = text.replace(/(`[^`\n]{1,200}`)|<!--/g, (_, code?: string) => code ?? '&lt;!--');
  return shown.trim().replace(new RegExp(BOX, 'gim'), '$1');
}
