import { c, cpp } from './c.ts';
import { dart } from './dart.ts';
import { csharp, fsharp } from './dotnet.ts';
import { elixir } from './elixir.ts';
import { go } from './go.ts';
import { java, kotlin } from './java.ts';
import { javascript, typescript } from './javascript.ts';
import type { Language, Runtime, Usage } from './language.ts';
import { others } from './others.ts';
import { php } from './php.ts';
import { python } from './python.ts';
import { ruby } from './ruby.ts';
import { rust } from './rust.ts';
import { swift } from './swift.ts';

export const LANGUAGES: readonly Language[] = [
  ...[python, javascript, typescript, go, rust, java, kotlin, c, cpp, ruby, php, csharp, fsharp, elixir, dart, swift],
  ...others,
];

/** What all the languages say on one subject, as one list. */
export function fromLanguages<T>(pick: (language: Language) => T | T[] | undefined): T[] {
  return LANGUAGES.flatMap((language) => pick(language) ?? []);
}

const BY_ENDING = new Map(LANGUAGES.flatMap((language) => language.endings.map((ending) => [ending, language])));

export function languageOf(path: string): Language | undefined {
  const dot = path.lastIndexOf('.');
  return dot < 0 ? undefined : BY_ENDING.get(path.slice(dot + 1));
}

export const LOCK_FILES = new Map(fromLanguages(({ lockFiles = {} }) => Object.entries(lockFiles)));

export const USUAL_TOOLS = fromLanguages(({ tools }) => tools && [...tools.allowed, ...(tools.linters ?? [])]);

/** The first of `words` that one of the usages names for this program. */
export function findUsage(usages: readonly Usage[], program: string, words: readonly string[]): string | undefined {
  return words.find((word) => usages.some(([name, action]) => name.test(program) && action.test(word)));
}

export const RUNTIMES = fromLanguages(({ runtimes }) => runtimes);

export function runtimeNamed(name: string): Runtime | undefined {
  return RUNTIMES.find(({ names, program }) => [...names, program].includes(name.toLowerCase()));
}
