// What a command may not read. Set-up has the network, so whatever it can read, it can send away.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { tolerating } from '../../lib/errors.ts';
import { ancestorsOf, isWithin, namesIn } from '../../state/disk.ts';
import { stateRoot } from '../../state/paths.ts';
import { managerRoots, realPaths, searchPath } from './toolchains.ts';

const PRIVATE_PLACES = [
  ...['/home', '/root', '/Users'],
  // Other disks. Under WSL, the person's Windows profile.
  ...['/mnt', '/media', '/Volumes'],
  // Other programs' files, mounted secrets, and the sockets of ssh-agent, D-Bus and Docker.
  ...['/tmp', '/var/tmp', ...(process.platform === 'linux' ? ['/run'] : [])],
  // Readable when we run as root, as in most containers.
  ...['/etc/shadow', '/etc/ssh', '/etc/ssl/private'],
];

/** What belongs to the system in each of these folders, on Linux and then on macOS. */
const SYSTEM = {
  '/': [
    /^(?:usr|s?bin|lib\w*|etc|opt|nix|gnu|snap|dev|proc|sys|var)$/,
    /^(?:System|Library|Applications|private|\.(?:vol|file|nofollow|resolve))$/,
  ],
  '/var': [/^(?:lib|cache|opt|usrlocal|empty)$/, /^(?:db|select|run|folders)$/],
};

const NAMING_LOGINS = `XDG_CONFIG_HOME XDG_STATE_HOME GH_CONFIG_DIR CLAUDE_CONFIG_DIR GNUPGHOME DOCKER_CONFIG KUBECONFIG
  NETRC AWS_SHARED_CREDENTIALS_FILE GOOGLE_APPLICATION_CREDENTIALS NPM_CONFIG_USERCONFIG`.split(/\s+/);

/** Where nvm, mise, asdf and Volta keep their versions of Node. */
const NODE_VERSIONS = ['versions/node', 'installs/node', 'installs/nodejs', 'tools/image/node'];
const LOGIN = /_auth|_password|:\/\/[^\s/]+@|^token\b/im;

/** Of a toolchain that lies in one of these, only the parts that hold programs are shown. */
export function privatePlaces(): string[] {
  return realPaths([homedir(), stateRoot(), tmpdir(), ...PRIVATE_PLACES]);
}

/** Such as /workspaces, /srv and /var/www. A link is judged by where it leads. */
export function outsideTheSystem(): string[] {
  return Object.entries(SYSTEM).flatMap(([folder, names]) => {
    const entries = tolerating(['ENOENT'], () => readdirSync(folder, { withFileTypes: true })) ?? [];
    const others = entries.filter((entry) => !entry.isSymbolicLink() && !names.some((name) => name.test(entry.name)));
    return realPaths(others.map(({ name }) => join(folder, name)));
  });
}

/** The person's settings and the project that they work in, which may lie among the system's folders. */
export function personalPlaces(others: string[]): string[] {
  // A worker runs in a folder of ours, and still has the PWD of the shell that started it.
  const [here] = realPaths([process.env.PWD ?? '.']);
  const project = here && ancestorsOf(here).find((folder) => existsSync(join(folder, '.git')));
  const named = [project, ...NAMING_LOGINS.map((name) => process.env[name]), ...others].flatMap((path) => path || []);
  const ours = realPaths([stateRoot()]);
  return realPaths(named).filter((path) => !ours.some((root) => isWithin(path, root)));
}

/** A toolchain's own settings stay readable, since they may name a mirror, unless they hold a login. */
export function loginFiles(): string[] {
  const versions = Object.values(managerRoots())
    .flatMap((root) => NODE_VERSIONS.map((folder) => join(root, folder)))
    .flatMap((folder) => namesIn(folder).map((version) => join(folder, version)));
  const files = ['/', ...searchPath().map(dirname), ...versions].flatMap((prefix) =>
    ['etc/npmrc', 'etc/pip.conf', 'pip.conf', 'credentials.toml'].map((name) => join(prefix, name)),
  );
  return realPaths(files).filter((path) =>
    LOGIN.test(tolerating(['EACCES', 'EISDIR'], () => readFileSync(path, 'utf8')) ?? ''),
  );
}
