import { Failure } from '../lib/errors.ts';
import { printable } from '../lib/terminal.ts';
import { decodeText } from '../lib/text.ts';
import { unstash } from '../state/stash.ts';

const MAX_INPUT_BYTES = 64 * 1024 * 1024;

export interface JsonOption {
  json?: boolean;
}

let stashedInput: string | undefined;

/** The arguments as the model typed them. The guard puts `--stashed` straight after the verb. */
export function withStashed(args: string[]): string[] {
  const [verb = '', flag, name = '', ...rest] = args;
  const { argument, input } = flag === '--stashed' ? unstash(name) : {};
  stashedInput = input;
  return flag === '--stashed' ? [verb, ...rest, ...(argument === undefined ? [] : [argument])] : args;
}

export async function readStdinBytes(): Promise<Buffer> {
  if (stashedInput !== undefined) return Buffer.from(stashedInput);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > MAX_INPUT_BYTES) throw new Failure('bad-input', 'The input is over 64 MB.', 'Send it in smaller parts.');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readStdin(): Promise<string> {
  return decodeText(await readStdinBytes(), 'Standard input');
}

/** Prints a result for people. Control characters from outside text never reach the terminal. */
export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

/** Prints a result in the form that the caller asked for. */
export function report<T>(options: JsonOption, result: T, render: (result: T) => string): void {
  if (options.json) printJson(result);
  else print(render(result));
}

export function progress(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}
