// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are shell expansions
// Most tools find the sandbox's proxy in HTTP_PROXY. Yarn 2 and later, and Maven, must be told in their own way.
// The proxy's port and login are made anew for each command, so these are lines of shell, run inside the sandbox.
import { dirname, join } from 'node:path';
import { shellWord } from '../../lib/terminal.ts';

/** HTTP_PROXY is `http://USER:PASSWORD@localhost:PORT`. */
const READ_PROXY = 'login=${HTTP_PROXY%@*}; login=${login#http://}';
const TELL_YARN = 'export YARN_HTTP_PROXY="$HTTP_PROXY" YARN_HTTPS_PROXY="$HTTP_PROXY"';
const MAVEN_PROXY =
  '<host>localhost</host><port>${HTTP_PROXY##*:}</port>' +
  '<username>${login%%:*}</username><password>${login#*:}</password>';

/** Maven's settings are written even where there is no proxy, since that of an earlier command is gone. */
export function proxySetUp(home: string, mavenMirrors: string, isProxied: boolean): string[] {
  const path = join(home, '.m2/settings.xml');
  const proxies = isProxied ? ['http', 'https'] : [];
  const xml = proxies.map((name) => `<proxy><id>${name}</id><protocol>${name}</protocol>${MAVEN_PROXY}</proxy>`);
  const settings = `${shellWord(`<settings>${mavenMirrors}`)}"<proxies>${xml.join('')}</proxies></settings>"`;
  return [
    ...(isProxied ? [READ_PROXY, TELL_YARN] : []),
    `mkdir -p ${shellWord(dirname(path))} && printf %s ${settings} > ${shellWord(path)}`,
  ];
}
