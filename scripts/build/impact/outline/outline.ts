import { grammarOutline } from './grammar.ts';
import { textOutline } from './text.ts';

export interface Definition {
  name: string;
  /** Parameters and result type as written, without comments. */
  signature: string;
  /** Whether it stands outside every class and function. */
  topLevel: boolean;
}

/** A place that calls a function, or hands it to something that will. */
export interface Use {
  line: number;
  enclosing: string | null;
  /** Whether it is reached through an object or a module, as in `cache.get`. */
  qualified: boolean;
}

export interface Outline {
  definitions(): Definition[];
  uses(name: string): Use[];
}

export async function outlineOf(path: string, text: string): Promise<Outline> {
  return (await grammarOutline(path, text)) ?? textOutline(path, text);
}
