/** Each argument is a list of alternatives, written as a pattern. Any of them matches, as whole words. */
export function anyOf(...alternatives: (string | RegExp)[]): RegExp {
  return new RegExp(`(?<!\\w)(?:${alternatives.map(sourceOf).join('|')})(?!\\w)`);
}

/** One phrase and then another, with at most `gap` words between them. */
export function near(first: string | RegExp, gap: number, second: string | RegExp): RegExp {
  return anyOf(`(?:${sourceOf(first)})(?:\\W{1,6}\\w{1,30}){0,${gap}}?\\W{1,6}(?:${sourceOf(second)})`);
}

export function everywhere(phrase: RegExp): RegExp {
  return new RegExp(phrase.source, 'g');
}

function sourceOf(phrase: string | RegExp): string {
  return typeof phrase === 'string' ? phrase : phrase.source;
}
