// Where the person's package managers download from. Only these settings are carried over, and never a credential.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parse, stringify } from 'smol-toml';
import { unlessThrown } from '../../lib/errors.ts';
import { decodeText, splitLines } from '../../lib/text.ts';

export interface Mirrors {
  env: Record<string, string>;
  /** Settings that no variable can give, by their path in a home folder. */
  files: Record<string, string>;
  /** The `<mirrors>` of Maven's settings, or nothing. */
  maven: string;
  /** Each as `host:port`. */
  hosts: string[];
}

const MIRROR_VARIABLE = new RegExp(
  '^(?:npm_config_(?:@.+:)?registry|npm_config_(?:cafile|nodedir|disturl)|(?:COREPACK_NPM|YARN)_REGISTRY' +
    '|YARN_NPM_REGISTRY_SERVER|(?:PIP|UV)_(?:EXTRA_)?INDEX_URL|UV_(?:DEFAULT_)?INDEX|PIP_(?:TRUSTED_HOST|CERT' +
    '|FIND_LINKS|NO_INDEX)|GO(?:PROXY|SUMDB|NOSUMDB)|RUSTUP_DIST_SERVER)$',
  'i',
);
const URL_IN_TEXT = /https?:\/\/[^\s"'<,|]+/g;
const USER_INFO = /(?<=:\/\/)[^\s/"'<]*@/g;

export function readMirrors(otherUrls: string[] = []): Mirrors {
  const { NPM_CONFIG_USERCONFIG, npm_config_userconfig, PIP_CONFIG_FILE, CARGO_HOME } = process.env;
  const npmrc = NPM_CONFIG_USERCONFIG ?? npm_config_userconfig ?? inHome('.npmrc');
  const pipFiles = [inHome('.pip/pip.conf'), inHome('.config/pip/pip.conf'), PIP_CONFIG_FILE ?? ''];
  const variables = [
    ...settingsIn(npmrc).map(([key, value]) => [`npm_config_${key}`, value]),
    ...pipFiles.flatMap(settingsIn).map(([key, value]) => [`PIP_${key.toUpperCase().replaceAll('-', '_')}`, value]),
    ...settingsIn(inHome('.config/go/env')),
    ...Object.entries(process.env),
  ];
  const env = withoutLogins(variables.filter(([name = '']) => MIRROR_VARIABLE.test(name)));
  const files = withoutLogins([
    ['.cargo/config.toml', cargoSources(read(join(CARGO_HOME ?? inHome('.cargo'), 'config.toml')))],
  ]);
  const maven = mavenMirrors(read(inHome('.m2/settings.xml'))).replace(USER_INFO, '');
  const urls = [...Object.values(env), ...Object.values(files), maven].flatMap((text) => text.match(URL_IN_TEXT) ?? []);
  return { env, files, maven, hosts: [...urls, ...otherUrls].filter((url) => URL.canParse(url)).map(hostAndPort) };
}

function hostAndPort(url: string): string {
  const { hostname, port, protocol } = new URL(url);
  return `${hostname.replace(/^\[|\]$/g, '')}:${port || (protocol === 'https:' ? 443 : 80)}`;
}

function withoutLogins(entries: (string | undefined)[][]): Record<string, string> {
  return Object.fromEntries(entries.flatMap(([name, text]) => (text ? [[name, text.replace(USER_INFO, '')]] : [])));
}

/** The `key = value` lines of an INI file, whatever their section. */
function settingsIn(path: string): [string, string][] {
  return splitLines(read(path)).flatMap((line) => {
    const [, key, value] = /^\s*([\w@:-]+)\s*=\s*["']?([^"']*)/.exec(line) ?? [];
    return key && value ? [[key, value.trim()]] : [];
  });
}

function cargoSources(toml: string): string | undefined {
  // If Cargo cannot read it either, it names no mirror.
  const source = unlessThrown(() => parse(toml).source);
  return source ? stringify({ source }) : undefined;
}

function mavenMirrors(xml: string): string {
  return /<mirrors>[\s\S]*<\/mirrors>/.exec(xml.replace(/<!--[\s\S]*?-->/g, ''))?.[0] ?? '';
}

function read(path: string): string {
  return existsSync(path) ? decodeText(readFileSync(path), path) : '';
}

function inHome(path: string): string {
  return join(homedir(), path);
}
