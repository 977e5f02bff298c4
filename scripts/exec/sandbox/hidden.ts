// What a command may not read. Set-up has the network, so whatever it can read, it can send away.
import { existsSync, readdirSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { tolerating } from '../../lib/errors.ts';
import { ancestorsOf, isWithin } from '../../state/disk.ts';
import { stateRoot } from '../../state/paths.ts';
import { realPaths } from './toolchains.ts';

const PRIVATE_PLACES = [
  ...['/home', '/root', '/Users'],
  // Other disks. Under WSL, the person's Windows profile.
  ...['/mnt', '/media', '/Volumes'],
  // Other programs' files, mounted secrets, and the sockets of ssh-agent, D-Bus and Docker.
  ...['/tmp', '/var/tmp', ...(process.platform === 'linux' ? ['/run'] : [])],
  // The machine's own keys.
  ...['/etc/ssh', '/etc/ssl/private', '/Library/Keychains'],
];

/** What belongs to the system in each of these folders, on Linux and then on macOS. */
const SYSTEM = {
  '/': [
    /^(?:usr|s?bin|lib\w*|etc|opt|nix|gnu|snap|dev|proc|sys|var)$/,
    /^(?:System|Library|Applications|private|\.(?:vol|file|nofollow|resolve))$/,
  ],
  '/var': [/^(?:lib|usrlocal|empty)$/, /^(?:db|select|run|folders)$/],
  // The rest is the data of databases, build servers and other services.
  '/var/lib': [
    /^(?:dpkg|rpm|pacman|apk|flatpak|snapd|alternatives|ca-certificates|dbus|sss|extrausers)$/,
    /^(?:gems|ghc|php|python|tex.*|locales|xkb|[ai]spell|dictionaries.*|xml.*|sgml.*)$/,
  ],
};

const NAMING_LOGINS = `XDG_CONFIG_HOME XDG_STATE_HOME GH_CONFIG_DIR CLAUDE_CONFIG_DIR GNUPGHOME DOCKER_CONFIG KUBECONFIG
  NETRC AWS_SHARED_CREDENTIALS_FILE GOOGLE_APPLICATION_CREDENTIALS NPM_CONFIG_USERCONFIG`.split(/\s+/);

/** Of a toolchain that lies in one of these, only the parts that hold programs are shown. */
export function privatePlaces(): string[] {
  return realPaths([homedir(), stateRoot(), tmpdir(), ...PRIVATE_PLACES]);
}

/** Such as /workspaces, /srv and /var/www. A link is judged by where it leads. */
export function outsideTheSystem(): string[] {
  return Object.entries(SYSTEM).flatMap(([folder, names]) => {
    const entries = tolerating(['ENOENT', 'EACCES'], () => readdirSync(folder, { withFileTypes: true })) ?? [];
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
