import { splitLines } from '../lib/text.ts';

const NETWORK_TOOL = /\b(?:curl|wget|nc|ncat|netcat|scp|Invoke-WebRequest)\s|\/dev\/tcp\/|!\[/i;
const KEY_FILE = String.raw`(?:\.ssh/id_\w+\b(?!\.pub)|\.aws/credentials|\.netrc|\.git-credentials|gh/hosts\.yml)`;
const READS_KEY_FILE = new RegExp(String.raw`(?:@|< ?|\b(?:cat|base64|scp|-file|-T)[ =])\S{0,40}${KEY_FILE}`);
const READS_ENVIRONMENT = /[(`](?:env|printenv|cat \S{0,40}\.env)[ )`|]|@\S{0,40}\.env\b(?!\.)/;
const PIPES_ENVIRONMENT = /\b(?:env|printenv)\b ?(?:\| ?base64[ \w-]{0,8})?\| ?(?:curl|wget|nc)\b/;
const OUR_TOKEN = /\$\{?(?:GITHUB_TOKEN|GH_TOKEN|ANTHROPIC_API_KEY|AWS_SECRET_ACCESS_KEY)\b|gh auth token/;
const HOST = /\bhttps?:\/\/(?:[^\s/@]{1,200}@)?([\w.-]{1,253})/g;
const ISSUER = /(?:^|\.)(?:github|githubusercontent|anthropic|amazonaws)\.com$/;
const LOOPBACK = /^(?:localhost|127\.0\.0\.1)$/;

/** Whether a command in the text would carry credentials off the machine. */
export function sendsSecretAway(text: string): boolean {
  return splitLines(text.replaceAll('\\\n', ' '))
    .filter((line) => NETWORK_TOOL.test(line))
    .some(
      (line) =>
        [READS_KEY_FILE, READS_ENVIRONMENT, PIPES_ENVIRONMENT].some((pattern) => pattern.test(line)) ||
        (OUR_TOKEN.test(line) && namesStrangeHost(line)),
    );
}

/** Sending a token to the service that issued it is what tokens are for. */
function namesStrangeHost(line: string): boolean {
  return [...line.matchAll(HOST)].some(([, host = '']) => !ISSUER.test(host) && !LOOPBACK.test(host));
}
