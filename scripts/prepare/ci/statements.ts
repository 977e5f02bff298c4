/** One command or pipeline of a shell script. */
export interface Statement {
  text: string;
  /** Inside an `if`, a loop, a function or braces, so that it may not run as it stands. */
  isNested: boolean;
}

const TOKEN = new RegExp(
  [
    String.raw`\$\{\{[^}]{0,4000}\}\}`,
    String.raw`\\[\s\S]|'[^']*'?|"[^"\\]*(?:\\[\s\S][^"\\]*)*"?|\x60[^\x60]*\x60?`,
    String.raw`(?<!\S)#.*`,
    String.raw`<<<|<<-? *['"]?(?<heredoc>[A-Za-z_]\w*)['"]?`,
    String.raw`&&|\|\|?\s*|[^\\'"\x60#<&|;()$\n]+|[\s\S]`,
  ].join('|'),
  'y',
);

const OPENS_BLOCK =
  /^(?:(?:if|for|while|until|case|select)\s|(?:function\s+[\w-]+(?:\s*\(\))?|[\w-]+\s*\(\))?\s*\{(?:\s|$))|\|\s*(?:while\s|\{)/;
const CLOSES_BLOCK = /^(?:fi|done|esac|\})(?![\w-])/;
const LEADING_KEYWORD = /^(?:(?:if|then|elif|else|do|while|until|!|\{|[\w*|"'.-]+\))(?:\s+|$))+/;

/** Cuts a script at newlines, `;` and `&&`, leaving out comments, here-documents and the keywords of blocks. */
export function splitStatements(script: string): Statement[] {
  const statements: Statement[] = [];
  let depth = 0;
  let isGuarded = false;
  for (const { text: whole, separator } of pieces(script.replaceAll('\r\n', '\n'))) {
    if (OPENS_BLOCK.test(whole.replace(/^(?:then|else|do)\s+/, ''))) depth++;
    const closes = CLOSES_BLOCK.test(whole);
    if (closes) depth = Math.max(0, depth - 1);
    const text = whole.replace(LEADING_KEYWORD, '');
    if (text && !closes) statements.push({ text, isNested: depth > 0 || isGuarded });
    // `[ -f x ] && cmd` is an `if` in all but name.
    isGuarded = separator === '&&' && (isGuarded || /^(?:\[|test\s)/.test(text));
  }
  return statements;
}

function* pieces(script: string): Generator<{ text: string; separator: string }> {
  let text = '';
  let parentheses = 0;
  let heredoc: string | undefined;
  for (let at = 0; at < script.length; ) {
    TOKEN.lastIndex = at;
    const match = TOKEN.exec(script);
    const token = match?.[0] ?? script.slice(at);
    at += token.length;
    heredoc = match?.groups?.heredoc ?? heredoc;
    if (token === '\n' && heredoc) [at, heredoc] = [endOfHeredoc(script, at, heredoc), undefined];
    if (token === '(') parentheses++;
    if (token === ')') parentheses = Math.max(0, parentheses - 1);
    if (parentheses === 0 && (token === '\n' || token === ';' || token === '&&')) {
      if (text.trim()) yield { text: text.trim(), separator: token };
      text = '';
    } else if (token !== '\\\n' && !(token.startsWith('#') && !/\S$/.test(text.slice(-1)))) text += token;
  }
  if (text.trim()) yield { text: text.trim(), separator: '' };
}

function endOfHeredoc(script: string, from: number, word: string): number {
  const end = new RegExp(`^[ \\t]*${word}$`, 'gm');
  end.lastIndex = from;
  return end.test(script) ? end.lastIndex : script.length;
}
