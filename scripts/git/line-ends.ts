import { appendFileSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { git, splitNul } from './git.ts';
import { gitWrite } from './locks.ts';

const CONVERTED = [':(attr:text)', ':(attr:eol=crlf)', ':(attr:eol=lf)'];
/** Under `text=auto`, git itself leaves such a file alone. */
const STORED_WITH_CRLF = /^i\/(crlf|mixed) +\S+ +attr\/text(?!=auto)[^\t]*\t(.*)$/s;

/**
 * A file that was committed with CRLF before an attribute asked for conversion looks changed in every fresh clone,
 * and would slip into our commit. So for those files the conversion is turned off.
 */
export async function keepStoredLineEnds(checkout: string): Promise<void> {
  const records = splitNul(await git(checkout, ['ls-files', '--eol', '-z', '--', ...CONVERTED]));
  const files = records.flatMap((record) => {
    const [, ends, path] = STORED_WITH_CRLF.exec(record) ?? [];
    return path === undefined ? [] : { path, isMixed: ends === 'mixed' };
  });
  if (files.length === 0) return;
  mkdirSync(join(checkout, '.git/info'), { recursive: true });
  const rules = files.map(
    ({ path }) => `/${path.replace(/[\\*?[]/g, '\\$&').replace(/\s/g, '[[:space:]]')} -text !eol\n`,
  );
  appendFileSync(join(checkout, '.git/info/attributes'), rules.join(''));
  // These were converted on their way out.
  const mixed = files.filter(({ isMixed }) => isMixed).map(({ path }) => path);
  for (const path of mixed) rmSync(join(checkout, path), { force: true });
  await gitWrite(checkout, ['checkout-index', '--index', '-z', '--stdin'], {
    input: mixed.map((path) => `${path}\0`).join(''),
  });
}
