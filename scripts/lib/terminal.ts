/** Controls can drive a terminal; format characters, tags and fillers hide text or reorder it. */
const UNSEEN = /(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\u115F\u1160\u3164\uFFA0]|[\u{E0100}-\u{E01EF}]/gu;

/** Text in which every character is visible and none is a command to the terminal. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(UNSEEN, (character) => {
    const codePoint = character.codePointAt(0) ?? 0;
    return `[U+${codePoint.toString(16).toUpperCase().padStart(4, '0')}]`;
  });
}

/** One word for a POSIX shell, quoted only where it has to be. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** An argv as a person would type it. */
export function commandLine(argv: readonly string[]): string {
  return argv.map(shellWord).join(' ');
}

/** A repo's command for a line of progress. A model reads those outside delimiters, so it is too short to say much. */
export function commandGist(command: string): string {
  const [gist = ''] = /^(?:[\w@+=:./-]{1,40}(?: |$)){0,3}/.exec(command) ?? [];
  return gist === command ? gist : `${gist}…`;
}
