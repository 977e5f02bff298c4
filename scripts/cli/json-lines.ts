import { Failure, unlessThrown } from '../lib/errors.ts';
import { splitLines } from '../lib/text.ts';
import { readStdin } from './io.ts';

/** What one key of an input line may hold, and how to say so. */
export interface Field<T> {
  accepts: (value: unknown) => value is T;
  expected: string;
}

export type Fields<T> = { [K in keyof T]-?: Field<T[K]> };

export function optional<T>({ accepts, expected }: Field<T>): Field<T | null | undefined> {
  return { accepts: (value) => value === undefined || value === null || accepts(value), expected };
}

export const TEXT: Field<string> = { accepts: (value) => typeof value === 'string', expected: 'a string' };
export const FLAG: Field<boolean> = { accepts: (value) => typeof value === 'boolean', expected: 'true or false' };
export const COUNT: Field<number> = {
  accepts: (value): value is number => Number.isInteger(value) && Number(value) >= 0,
  expected: 'a whole number of 0 or more',
};

/** Prints one answer for each line of standard input. One bad line prints none, so answers never fall out of step. */
export async function answerLines<T>(fields: Fields<T>, answer: (row: T) => object): Promise<void> {
  const answers = splitLines(await readStdin()).map((line, index) =>
    line.trim() === '' ? '' : `${JSON.stringify(answer(parseRow(line, index + 1, fields)))}\n`,
  );
  process.stdout.write(answers.join(''));
}

function parseRow<T>(line: string, lineNumber: number, fields: Fields<T>): T {
  const fix = `Write one JSON object on each line, with the keys ${Object.keys(fields).join(', ')}.`;
  const row = parseObject(line);
  if (!row) throw new Failure('bad-input', `Line ${lineNumber} is not a JSON object.`, fix);
  for (const [key, { accepts, expected }] of Object.entries<Field<unknown>>(fields)) {
    if (!accepts(row[key])) throw new Failure('bad-input', `Line ${lineNumber} needs "${key}" as ${expected}.`, fix);
  }
  return row as T;
}

function parseObject(line: string): Record<string, unknown> | undefined {
  const value = unlessThrown(() => JSON.parse(line));
  return value instanceof Object && !Array.isArray(value) ? value : undefined;
}
