// The system's folders and the toolchains must stay readable, so the secrets in them are hidden one by one.
import { accessSync, constants, type Dirent, lstatSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { unlessThrown } from '../../lib/errors.ts';
import { isWithin, namesIn } from '../../state/disk.ts';
import { managerRoots, realPaths, searchPath } from './toolchains.ts';

const SETTINGS_FOLDERS = ['/etc', '/usr/etc', '/usr/local/etc', '/opt/homebrew/etc', '/opt/local/etc'];
/** These can hold millions of files, and each command waits for the search. Settings lie near the top. */
const SOFTWARE_FOLDERS = ['/opt', '/usr/local', '/usr/src'];
const SOFTWARE_DEPTH = 3;
const CODE_FOLDER = /^(?:s?bin|lib\w*|include|man|node_modules|site-packages|Cellar|linux-.*)$/;
const MAX_FOLDER_ENTRIES = 100;

const SECRET_NAMES = [
  /^\.(?:env(?:\..+)?|ssh|aws|kube|docker|gnupg|pgpass|git-credentials)$/,
  /^(?:\.?netrc|id_(?:rsa|dsa|ecdsa|ed25519)|(?:credentials|secrets?)\.(?:json|toml|xml|ya?ml)|.+\.keytab)$/,
];
const SECRET_PATH = /\/etc\/(?:environment(?:\.d)?|secrets?|credentials|apt\/auth\.conf(?:\.d)?)$/;

/** These may name a mirror or a certificate that tools need, so they are hidden only if they hold a login. */
const SETTINGS_NAMES = [
  /^\.?(?:npmrc|yarnrc(?:\.yml)?|condarc|gemrc|pypirc|gitconfig|wgetrc|curlrc|profile|(?:bash\.)?bashrc|zshenv)$/,
  /^(?:pip\.conf|uv\.toml|settings\.xml|gradle\.properties)$/,
  /proxy|\.(?:env|pem|key|list|sources|repo)$/,
];
const SHELL_SETTINGS = '/etc/profile.d/';
const LOGINS = [
  /_auth|_password|https?:\/\/[^\s/]+@|extraheader|PRIVATE KEY-----|<password>/i,
  /^[ \t]*(?:export )?[\w.]*(?:token|secret|password|_key)["']?[ \t]*[=:][ \t]*["']?[^\s"'$]/im,
];
const COMMENT = /^[ \t]*[#;].*|<!--[\s\S]*?-->/gm;
const MAX_SETTINGS_BYTES = 64 * 1024;

/** Where nvm, mise, asdf, Volta and SDKMAN keep their versions of Node and Maven. */
const VERSION_FOLDERS = ['versions/node', 'installs/node', 'installs/nodejs', 'tools/image/node', 'candidates/maven'];
const TOOLCHAIN_SETTINGS = ['etc/npmrc', 'etc/pip.conf', 'pip.conf', 'credentials.toml', 'conf/settings.xml'];

/** Maven and git do not start if they cannot read their settings. */
const BLANK_SETTINGS: Record<string, string> = { 'settings.xml': '<settings/>', gitconfig: '' };

/** `needed` are the paths of toolchains and of the command itself, which may well be closed to other users. */
export function secretPaths(needed: string[]): string[] {
  const holdsNeeded = (path: string): boolean => needed.some((other) => isWithin(other, path));
  const isSecret = (path: string, entry: Dirent): boolean => {
    if (SECRET_PATH.test(path) || SECRET_NAMES.some((name) => name.test(entry.name))) return !holdsNeeded(path);
    const isSettings = path.includes(SHELL_SETTINGS) || SETTINGS_NAMES.some((name) => name.test(entry.name));
    if (isSettings && holdsLogin(path)) return true;
    return isOursAlone(path) && !holdsNeeded(path) && !needed.some((other) => isWithin(path, other));
  };
  const search = (folder: string, depth: number): string[] => {
    const entries = unlessThrown(() => readdirSync(folder, { withFileTypes: true })) ?? [];
    if (depth < SOFTWARE_DEPTH && entries.length > MAX_FOLDER_ENTRIES) return [];
    return entries.flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      // In /etc, most are the system's certificates and services.
      if (entry.isSymbolicLink()) return [];
      if (isSecret(path, entry)) return path;
      return entry.isDirectory() && depth > 1 && !CODE_FOLDER.test(entry.name) ? search(path, depth - 1) : [];
    });
  };
  return [
    ...realPaths(SETTINGS_FOLDERS).flatMap((folder) => search(folder, Number.POSITIVE_INFINITY)),
    ...realPaths(SOFTWARE_FOLDERS).flatMap((folder) => search(folder, SOFTWARE_DEPTH)),
    ...toolchainSettings().filter(holdsLogin),
  ];
}

/** Options for bubblewrap that put blank settings in the place of hidden ones. */
export function blankMounts(hidden: string[], scratch: string): string[] {
  return hidden.flatMap((path) => {
    const name = basename(path);
    if (!Object.hasOwn(BLANK_SETTINGS, name)) return [];
    const blank = join(scratch, `.blank-${name}`);
    writeFileSync(blank, BLANK_SETTINGS[name] ?? '');
    return ['--ro-bind', blank, path];
  });
}

function toolchainSettings(): string[] {
  const versions = Object.values(managerRoots())
    .flatMap((root) => VERSION_FOLDERS.map((folder) => join(root, folder)))
    .flatMap((folder) => namesIn(folder).map((version) => join(folder, version)));
  const prefixes = ['/', ...searchPath().map(dirname), ...versions];
  return realPaths(prefixes.flatMap((prefix) => TOOLCHAIN_SETTINGS.map((name) => join(prefix, name))));
}

/** Whether we can read it and other users cannot. Root, as in most containers, can read every such file. */
function isOursAlone(path: string): boolean {
  const check = (): boolean =>
    !(lstatSync(path).mode & constants.S_IROTH) && accessSync(path, constants.R_OK) === undefined;
  return unlessThrown(check) ?? false;
}

function holdsLogin(path: string): boolean {
  const text = unlessThrown(() => {
    const stats = lstatSync(path);
    return stats.isFile() && stats.size <= MAX_SETTINGS_BYTES ? readFileSync(path, 'utf8') : '';
  });
  const settings = text?.replace(COMMENT, '') ?? '';
  return LOGINS.some((login) => login.test(settings));
}
