// Keywords point at passages and raise doubts. What a passage means is for the model to say.

/** Each argument is a list of alternatives, written as a pattern. Any of them matches, as whole words in any case. */
export function keywords(...alternatives: (string | RegExp)[]): RegExp {
  const sources = alternatives.map((one) => (typeof one === 'string' ? one : one.source));
  return new RegExp(`(?<![a-z\\d])(?:${sources.join('|')})(?![a-z\\d])`, 'i');
}

/** One phrase and then another, with at most `gap` words between them. */
export function near(first: string, gap: number, second: string): string {
  return `(?:${first})(?:\\W{1,6}\\w{1,30}){0,${gap}}?\\W{1,6}(?:${second})`;
}

export const AI_NAME = keywords(
  "(?:gen(?:erative)?[ -]?)?(?:ai|a\\.i\\.?|artificial intelligence)|llm(?:'?s)?|(?:large[ -])?language[ -]models?",
  'chat ?gpt|gpt|co-?pilot|claude|codex|gemini|devin|windsurf|deepseek|grok|qwen|kimi|tabnine|openclaw',
  '(?:coding|autonomous) agents?|cod(?:e|ing) assistants?|chat ?bots?',
);

export const AI_MENTION = keywords(
  AI_NAME,
  'generative|agentic|neural networks?|machine[ -]learning|stochastic parrots?|clankers?|\\w*slop|vibe[ -]?cod\\w+',
  '(?:machine|model|prompt|agent)[ -](?:generated|written|authored)|(?:text|code) generators?|plagiarism machines?',
  'human[ -](?:written|authored|authors?|mind)|(?:written|authored|typed) by (?:an? )?(?:humans?|people|person|hand)',
  'hand-?written|(?:from|by) agents|robots(?!\\.)|(?:assisted|generated)-by',
  'ki|ia|人工智能|人工知能|인공지능|ИИ|нейросет',
  'intell?ig[eê]n[czs]\\w+ artifici\\w+|künstlich\\w+ Intelligenz',
);

export const DCO = keywords(
  'dco|certificate of origin|signed-off-by|signoff|git commit (?:-\\w+ )?-s',
  near('sign(?:ed|ing)?[ -]?off', 3, 'commits?'),
  near('commits?', 4, 'sign(?:ed)?[ -]?off'),
);

export const CLA = keywords(
  "[ic]?clas?|contribut(?:or|ion)(?:'?s)? (?:licen[sc]\\w+ )?agreements?|copyright assignment",
);

export const STARTER_ISSUE = keywords('good[ -]first[ -]issues?|(?:starter|beginner|easy|newcomer) issues?');

/** Words of a passage that may hold a rule for contributors. */
export const CONTRIBUTING = keywords(
  'contribut(?:e|ing|ions?)|(?:pull|merge)[ -]requests?|[pm]rs?|patch(?:es)?|submissions?|own (?:work|words)',
  'vulnerabilit\\w+|security (?:issues?|reports?|polic\\w+)',
  DCO,
  CLA,
);

const AI = `(?:an? |any )?${AI_NAME.source}`;
const WORK = '(?:code|content|material|contributions?|changes|patch(?:es)?|pull requests?|prs?|submissions?)';
const MADE = '(?:generated|assisted|written|authored|created|produced|made)';
const MADE_BY_AI = near(near(`(?:any )?${WORK}`, 3, MADE), 4, `(?:by|with|using) ${AI}`);
const AI_WORK = `(?:${AI}(?:[ -]${MADE})? ${WORK}|${MADE_BY_AI}|(?:any )?(?:code|output) from ${AI})`;
const NOT = "(?:not|never|cannot|\\w+n't)";
const REFUSED =
  '(?:\\w+ly )?(?:banned|prohibited|forbidden|rejected|not (?:be )?(?:allowed|accepted|permitted|welcome))';

const BAN = keywords(
  `(?:${NOT}|${REFUSED} to) (?:accept|allow|merge|permit|include|contain|submit|contribute) ${AI_WORK}`,
  `^(?:${AI_WORK}|(?:the )?use of ${AI}(?: tools)?) (?:is|are|will|will be) ${REFUSED}`,
  `^no ${AI_WORK}`,
  `(?:${NOT} use ${AI}(?: tools)?|${AI} \\w+ not be used) (?:when contributing|to (?:write|generate) code)`,
);

/** With any of these the sentence may refuse only some work, or speak of somebody else's rule. */
const QUALIFIER = keywords(
  'if|unless|without|except|only|some|first|we used to|un(?:disclosed|reviewed|tested)|low|raw|bulk',
  '(?:full|entire|sole|pure|whol|complete|most|large|primari|substantial|blind)ly',
);
const NARROWING = /^(?: tools?)? (?:that|which|where|whose|you|(?:for|in|on) (?!this|contrib)|comment|review|desc)/i;

export function isUnmistakableBan(sentence: string): boolean {
  const ban = BAN.exec(sentence);
  if (!ban || QUALIFIER.test(sentence) || sentence.endsWith('?')) return false;
  return !NARROWING.test(sentence.slice(ban.index + ban[0].length));
}

const OUTSIDE = '(?:external|outside|community|third-party|public)';

export const CLOSED_TO_OUTSIDERS = keywords(
  `(?:not|no longer) (?:currently )?(?:accept|take)(?:ing)? (?:any |${OUTSIDE} )?(?:pull requests|contributions)` +
    `(?= at this| from (?:the )?${OUTSIDE}|\\W*$)`,
  'closed to (?:\\w+ )?contributions',
);
