import { posix } from 'node:path';
import { type ChangedFile, patchOf, type Span } from '../git/change.ts';
import { definitionsIn } from '../languages/symbols.ts';

export const NAMED_KINDS = ['function', 'type', 'constant', 'file'];

/** Lenient, since a name of one word, such as `parse`, fits several styles. */
const STYLES = new Map([
  ['snake_case', /^[a-z\d_]*$/],
  ['camelCase', /^(?![A-Z])[A-Za-z\d]*$/],
  ['PascalCase', /^(?![a-z])[A-Za-z\d]*$/],
  ['UPPER_SNAKE_CASE', /^[A-Z\d_]*$/],
  ['kebab-case', /^[a-z\d-]*$/],
  ['MixedCaps', /^[A-Za-z\d]*$/],
]);

export const NAMING_STYLES = [...STYLES.keys()];

export function fitsStyle(name: string, style: string): boolean {
  return STYLES.get(style)?.test(name.replace(/^_+|(?<!_)_+$/g, '')) ?? true;
}

/** The names of one kind that a change brings into a file. A definition that was only edited is not new. */
export async function newNames(checkout: string, span: Span, file: ChangedFile, kind: string): Promise<string[]> {
  if (kind === 'file') return file.status === 'added' ? posix.basename(file.path).split('.', 1) : [];
  const lines = (await patchOf(checkout, span, [file.path, file.oldPath ?? file.path])).split('\n');
  const definedOn = (sign: string): string[] => {
    const text = lines.flatMap((line) => (line.startsWith(sign) ? line.slice(1) : [])).join('\n');
    return definitionsIn(file.path, text).flatMap((definition) => (definition.kind === kind ? definition.name : []));
  };
  const old = new Set(definedOn('-'));
  // JSX demands a capital letter of a component, whatever the repo's habit.
  const isComponent = (name: string): boolean => /\.[jt]sx$/.test(file.path) && /^[A-Z]/.test(name);
  return definedOn('+').filter((name) => !old.has(name) && !(kind === 'function' && isComponent(name)));
}
