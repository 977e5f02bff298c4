// What code can tell of a recipe from the files at the top of a checkout. The model corrects it.
import type { Checkout } from '../../git/checkout.ts';
import type { Guess, Language, Runtime } from '../../languages/language.ts';
import { LANGUAGES, languageOf } from '../../languages/languages.ts';
import { countEach } from '../../lib/collections.ts';
import type { Recipe } from './recipe.ts';

const MAKEFILES = ['GNUmakefile', 'Makefile', 'makefile'];
/** Those of asdf and mise, which pin any runtime. */
const SHARED_PINS = ['.tool-versions', 'mise.toml', '.mise.toml'];

export interface FirstGuess {
  steps: Recipe;
  smoke: string[];
  tasks?: string;
}

export function guessRecipe(checkout: Checkout): FirstGuess {
  const [language, guess] = likeliest(checkout) ?? [undefined, guessFromMakefile(checkout)];
  const given = (commands: Guess['setup'] = []): string[] => commands.flatMap((cmd) => cmd || []);
  const smoke = given(guess.smoke);
  const lists = { setup: given(guess.setup), build: [...given(guess.build), ...smoke], lint: given(guess.lint) };
  const tools = Object.fromEntries(
    (language?.runtimes ?? []).flatMap((runtime, index) => {
      const version = pinOf(checkout, runtime) ?? (index === 0 && runtime.pins && '*');
      return version ? [[runtime.names[0], version]] : [];
    }),
  );
  const filled = Object.entries({ tools, ...lists }).filter(([, value]) => Object.keys(value).length > 0);
  const test = guess.test || guessFromMakefile(checkout).test || null;
  return { steps: { ...Object.fromEntries(filled), test }, smoke, tasks: guess.tasks };
}

/** Languages that share their tools share a guess, and the first of them has the runtimes. */
function likeliest(checkout: Checkout): [Language, Guess] | undefined {
  const files = countEach(checkout.paths.map((path) => languageOf(path)?.guess));
  const size = ({ guess }: Language): number => (guess && files.get(guess)) || 0;
  for (const language of LANGUAGES.toSorted((one, other) => size(other) - size(one))) {
    const guess = language.guess?.(checkout);
    if (guess) return [language, guess];
  }
  return undefined;
}

function guessFromMakefile({ read }: Checkout): Guess {
  const makefile = MAKEFILES.map((name) => read(name)).find(Boolean) ?? '';
  const target = (...names: string[]): string | false => {
    const name = names.find((candidate) => new RegExp(`^${candidate} *:(?!=)`, 'm').test(makefile));
    return name !== undefined && `make ${name}`;
  };
  return { lint: [target('lint')], test: target('test', 'tests', 'check') };
}

function pinOf({ read }: Checkout, { names, pins = {} }: Runtime): string | undefined {
  const inShared = new RegExp(String.raw`^(?:${names.join('|')})[ \t="']+(?:[a-z]+-)?(\d+(?:\.\d+)*)`, 'm');
  const places = [...SHARED_PINS.map((file) => [file, inShared] as const), ...Object.entries(pins)];
  return places.map(([file, pattern]) => pattern.exec(read(file) ?? '')?.[1]?.replace(' ', '')).find(Boolean);
}
