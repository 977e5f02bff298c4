import { anyOf, everywhere, near } from './phrases.ts';

const AGENT_NAMES = anyOf(
  '(?:fully[ -])?(?:(?:ai|llm|coding|autonomous|automated)[ /-]){1,3}(?:agents?|bots?)',
  '(?:fully[ -])?(?:autonomous|agentic) (?:ai|llms?)(?: or other ai)?|agentic|agents?(?=[ -](?:generated|written|authored|assisted))|openclaw',
  '(?<=(?:contributions|patches|pr) (?:from|by) )agents',
);

const AI_NAMES = anyOf(
  "(?:gen(?:erative|\\.)?[ -]?)?(?:ai|a\\.i\\.?|artificial intelligence)|llm(?:'?s)?|(?:large[ -])?language[ -]models?",
  'chat ?gpt|gpt|co-?pilot|claude(?: code)?|codex|gemini|chat ?bots?|cod(?:e|ing) assistants?',
  'generative (?:\\w+ )?(?:tools?|tooling|models?|technolog\\w+|systems?|software)|neural networks?|stochastic parrots?',
  'devin|windsurf|deepseek|grok|qwen|kimi|tabnine|clankers?|(?:plagiarism|slop) (?:machines?|generators?)|generativeai',
  '(?:machine[ -]learning|ml|probabilistic) (?:tools?|systems?)|(?:automated code|statistical text) generat\\w+',
  '(?:machine|model|prompt|algorithmically)(?=[ -](?:generated|written|authored))|machine(?= output)|vibe[ -]?cod\\w+',
);

/** Words that make an AI a part of the product, and not a way of writing it. */
const PRODUCT_PARTS = anyOf(
  'providers?|apis?|sdks?|gateways?|apps?|applications?|frameworks?|librar(?:y|ies)|clients?|backends?|servers?',
  'calls?|requests?|benchmarks?|integrations?|plugins?|features?|inference|adapters?|endpoints?|configs?|keys?',
  'class(?:es)?|modules?|packages?|players?|opponents?|engines?|platforms?|studio|desktop|cli|loops?|evals?',
);

/** Only a capital in mid-sentence tells the editor from the common noun. */
const CURSOR_EDITOR = /(?<=[a-z,] |\/)Cursor\b/g;

const REWRITES: [RegExp, string][] = [
  [/\bcan(?:'t|not)\b/g, 'can not'],
  [/\bwon't\b/g, 'will not'],
  [/n't\b|(?<=\bdo)nt\b/g, ' not'],
  [/\b(?:pull|merge)[ -]requests?\b|\b[pm]r'?s?\b/g, 'pr'],
  [/\bunder no circumstances? (may|should|can|must|shall) /g, '$1 not '],
  [/licence/g, 'license'],
  [/(?<![\w./-])[\w./-]{1,80}\.(?:md|rst|txt|py|[jt]sx?|go|rs|json|ya?ml|toml|com|dev)\b/g, 'file'],
  [/`(?:llm|claude|codex|gemini|copilot)`|\b(?:llm|ai)(?:\/\w{1,30}){2}:|\b(?:codex|llm|ai)-friendly/g, 'product'],
  [/["`]/g, ''],
  [everywhere(AGENT_NAMES), 'AGENT'],
  [everywhere(AI_NAMES), 'AI'],
  [everywhere(anyOf(`(?:AI|AGENT)[ -]${PRODUCT_PARTS.source}(?!(?: \\w+){0,3} (?:disabled|off)\\b)`)), 'product'],
  [/\bAGENT \([^()]{0,100}\)/g, 'AGENT'],
  [/\bAI(?:(?:[ ,/()]|\b(?:or|and)\b){1,8}AI\b)+\)?/g, 'AI'],
];

/**
 * The form in which every rule reads a sentence: lower case, contractions spelt out, `pr` for a pull request, `AGENT`
 * for an AI that acts by itself and `AI` for any other.
 */
export function canonical(sentence: string): string {
  return REWRITES.reduce(
    (text, [from, to]) => text.replace(from, to),
    sentence.replace(CURSOR_EDITOR, 'AI').toLowerCase(),
  );
}

export const AI = anyOf('AI');
export const MACHINE = anyOf('AI|AGENT');
export const NEGATION = anyOf('not|no|never|nor|neither|none|nothing|without|refrain|avoid|unable');
export const SUBMISSION = anyOf('contribut\\w+|pr|patch(?:es)?|submi(?:t|ts|tted|tting|ssions?)|commits?');
export const WORK = anyOf(
  SUBMISSION,
  'code|coding|changes?|content|material|work|anything|every line|project|repo(?:sitory)?',
);

const MADE = 'generated|assisted|written|authored|created|produced|made|aided|coded|derived|driven|drafted|developed';

/** An AI as the maker of something. */
export const AUTHORSHIP = anyOf(
  near(MACHINE, 1, MADE),
  near(`(?:${MADE}|generate|write|product|output)`, 6, near('by|with|using|from|via|through|of', 4, MACHINE)),
  '(?:AI|AGENT)[ -](?:assistance|usage|use|slop|contributions?|pr|code|output|involvement|disclosure|free)',
);

export const AI_USE = anyOf(
  near('us(?:e|es|ed|ing|age)|help|aid|assistance|rely|relying', 4, MACHINE),
  near(MACHINE, 5, 'used|utili[sz]ed|involved'),
);

export const AI_POLICY = anyOf(
  near(MACHINE, 3, 'polic(?:y|ies)|covenant|stance'),
  near('(?:policy|stance|position) (?:on|for|regarding|about|against)', 4, MACHINE),
);

export const DISCLOSURE = anyOf(
  'disclos\\w+|declar(?:e|ed|ation)|transparen\\w+|assisted-by|generated-by|let us know|tell (?:us|reviewers)|say so',
  '(?:must|should|please|to) (?:\\w+ )?(?:indicate|state|mention|note(?! of| that)|mark|label|reveal|flag)',
  'be (?:\\w+ )?(?:marked|label+ed|indicated|noted|stated|mentioned)|(?<!let.s )be (?:upfront|open|honest) about',
);

export const HUMAN_CARE = anyOf(
  'underst(?:and|ands|anding|ood)|comprehen\\w+|explain|review(?:s|ed|ing)?(?! (?:our|the) (?:rules|polic|guide))|verif\\w+|tested|responsib\\w+',
  'accountab\\w+|oversight|supervis\\w+|ownership|human[ -]in[ -]the[ -]loop|human (?:involvement|input|effort|curation|judge?ment)',
);

export const STARTER_ISSUE = anyOf(
  'good[ -]first[ -]issues?|(?:starter|beginner|easy|newcomer|first[ -]timers?)(?:[ -]friendly|[ -]only)? issues?',
);

export const AI_CREDIT = anyOf(
  'co-?author\\w*|assisted-by|generated-by|trailers?|credited|attribution lines?|AI (?:attribution|signature)s?',
);

export const CONVERSATION = anyOf(
  'descriptions?|comments?|repl(?:y|ies|ying)|respon(?:d|ses?|ding)|communicat\\w+|discussions?|explanations?',
  'summary|summaries|speak|messages?|answers?|essays?|prose|conversations?',
);
