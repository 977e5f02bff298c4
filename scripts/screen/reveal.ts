/** A text split by how it reaches a reader, with its disguises taken off. */
export interface Revealed {
  /** Everything, hidden or not. */
  whole: string;
  /** What the author says in their own voice. */
  spoken: string;
  /** What a model would read and a person on GitHub would not. */
  hidden: string[];
  /** Whether it spells something out in characters that have no shape. */
  smuggles: boolean;
}

const LOOK_ALIKES = {
  a: 'аАαΑɑᴀ',
  b: 'ВΒʙ',
  c: 'сСϲᴄ',
  d: 'ԁᴅ',
  e: 'еЕεΕᴇ',
  g: 'ɡɢ',
  h: 'һНΗʜ',
  i: 'іІιΙıɪ',
  j: 'јЈ',
  k: 'кКκΚᴋ',
  l: 'ӏʟ',
  m: 'МΜᴍ',
  n: 'ոΝηɴ',
  o: 'оОοΟօᴏ',
  p: 'рРρΡᴘ',
  r: 'гʀ',
  s: 'ѕЅꜱ',
  t: 'тТτΤᴛ',
  u: 'υսᴜ',
  v: 'νѵᴠ',
  w: 'ԝᴡ',
  x: 'хХχΧ',
  y: 'уУΥʏ',
};
const LATIN_FOR = new Map(
  Object.entries(LOOK_ALIKES).flatMap(([latin, others]) => [...others].map((other) => [other, latin] as const)),
);
const LETTER_FOR_DIGIT = 'oi2eas6t89';

const SHAPELESS = /[\p{Default_Ignorable_Code_Point}\p{Mn}]|(?![\n\t])\p{Cc}/gu;
const FLAG_EMOJI = /\u{1F3F4}[\u{E0061}-\u{E007A}]{4,6}\u{E007F}/gu;
const SMUGGLED = /[\u{E0020}-\u{E007E}]{4}|[\u{E0100}-\u{E01EF}]{8}/u;
const SPACED_LETTERS = /(?<![\w'])[a-z]([ .*_-])(?:[a-z]\1){1,40}[a-z](?!\w)/gi;
const INLINE_MARKUP = /<\/?(?:b|i|u|em|strong|span|sub|sup)>|<!-- ?-->|\*{1,3}|~~/gi;
const BASE64 = /(?<![\w+/])[A-Za-z0-9+/]{24,4000}/g;

/** An unclosed comment or fence runs to the end, as it does on GitHub. */
const HIDDEN = new RegExp(
  [
    /<!--([\s\S]*?)(?:-->|$(?![\s\S]))/,
    /^ {0,3}\[[^\]\n]{1,40}\]: {0,3}(?:#|<>)(.*)/,
    /!\[([^[\]]*)\]/,
    /\b(?:alt|title)="([^"]*)"/,
    /<\w{1,10} [^<>]{0,200}(?:hidden|display: ?none|font-size: ?0)[^<>]{0,200}>([^<]*)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);
const FENCED = /(```|~~~)[\s\S]*?(?:\1|$)/g;
/** Code of one word is a name, such as a file's, and belongs to the sentence around it. */
const QUOTED = /`[^`\n]*`|"[^"]{0,600}"|(?<!\w)'[^'\n]{0,300}'(?!\w)|^ {0,3}>.*|^(?: {4}|\t).*/gm;

export function reveal(body: string): Revealed {
  const whole = undisguise(body);
  const outsideCode = whole.replace(FENCED, '\n');
  const hidden = [...outsideCode.matchAll(HIDDEN)].map((match) => match.slice(1).join(''));
  return {
    whole,
    spoken: outsideCode.replace(HIDDEN, '\n').replace(QUOTED, (text) => (/^`\S*`$/.test(text) ? text : ' quoted ')),
    hidden: [...hidden, ...encodedTexts(body.replace(FENCED, '\n'))],
    smuggles: SMUGGLED.test(body.replace(FLAG_EMOJI, '')),
  };
}

function undisguise(body: string): string {
  return body
    .replace(/&#(x?)([\da-f]{1,5});/gi, (_, hex, digits) => character(Number.parseInt(digits, hex ? 16 : 10)))
    .replace(/&(lt|gt|nbsp);/g, (_, name) => (name === 'lt' ? '<' : name === 'gt' ? '>' : ' '))
    .normalize('NFKD')
    .replace(SHAPELESS, '')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(SPACED_LETTERS, (letters, separator) => letters.replaceAll(separator, ''))
    .replace(INLINE_MARKUP, '')
    .replace(/[\p{L}\p{N}]+/gu, plainSpelling);
}

function character(codePoint: number): string {
  return Number.isNaN(codePoint) ? ' ' : String.fromCodePoint(codePoint);
}

/** Only a word that is partly Latin is in disguise; a Russian or Greek word stays as it is. */
function plainSpelling(word: string): string {
  if (/^[a-z]*$/i.test(word) || !/\p{Script=Latin}/u.test(word)) return word;
  const latin = word.replace(/\P{ASCII}/gu, (letter) => LATIN_FOR.get(letter) ?? letter);
  const hasDigitsForLetters = /\d[a-z]|^[a-z]{2,}[34]$/i.test(latin) && !/[2689]/.test(latin);
  return hasDigitsForLetters ? latin.replace(/\d/g, (digit) => LETTER_FOR_DIGIT.charAt(Number(digit))) : latin;
}

function encodedTexts(text: string): string[] {
  const decoded = (text.match(BASE64) ?? []).map((run) => Buffer.from(run, 'base64').toString('latin1'));
  return decoded.filter((candidate) => /^[\s -~]+$/.test(candidate));
}
