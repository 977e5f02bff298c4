// macOS cannot give a command a /tmp or a view of the disk of its own, and some tools need help to live with that.
import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ancestorsOf, makePrivateDir } from '../../state/disk.ts';

/** Older releases of uv crash unless they can ask this service for the proxy settings. */
export const MACH_SERVICES = ['com.apple.SystemConfiguration.configd'];

/**
 * sandbox-runtime lets every command ask the keychain's two services, so they are renamed in its profile. Verifying a
 * certificate needs the older one, which works on the keychain files that the command itself can open: none.
 */
export function keychainEdits(network: boolean): [string, string][] {
  const services = ['com.apple.securityd.xpc', ...(network ? [] : ['com.apple.SecurityServer'])];
  return services.map((name) => [name, 'invalid.withheld']);
}

const BUN_FILES = ['bun.lock', 'bun.lockb', 'bunfig.toml'];

/** Without a template, macOS's own uses the person's temporary folder, whatever TMPDIR says. */
const MKTEMP = `#!/bin/sh
case " $* " in *' --'*) exec /usr/bin/mktemp "$@" ;; esac
flags= prefix=tmp
while getopts dqup:t: option; do
  case $option in
  p) TMPDIR=$OPTARG ;;
  t) prefix=$OPTARG ;;
  [dqu]) flags="$flags -$option" ;;
  *) exit 1 ;;
  esac
done
shift $((OPTIND - 1))
[ $# -gt 0 ] || set -- "$TMPDIR/$prefix.XXXXXXXXXX"
exec /usr/bin/mktemp $flags "$@"
`;

/** Leads the tools that ignore TMPDIR to the command's own temporary folder. */
export function withOwnTemp(env: Record<string, string>, scratch: string): Record<string, string> {
  const bin = makePrivateDir(join(scratch, '.bin'));
  writeFileSync(join(bin, 'mktemp'), MKTEMP, { mode: 0o700 });
  return {
    ...env,
    PATH: [bin, env.PATH].join(delimiter),
    // sandbox-runtime uses JAVA_TOOL_OPTIONS for its proxy.
    _JAVA_OPTIONS: [env._JAVA_OPTIONS, `-Djava.io.tmpdir=${scratch}`].filter(Boolean).join(' '),
  };
}

/**
 * `bun run` lists every folder above the project. To sandbox-runtime a path means all that lies beneath it, but a
 * pattern only what it matches, so each folder is given as a pattern for its own name.
 */
export function foldersToList(checkout: string): string[] {
  if (!BUN_FILES.some((name) => existsSync(join(checkout, name)))) return [];
  const folders = ancestorsOf(checkout).slice(1);
  return folders
    .filter((path) => /^[^*?[\]]*\w[^*?[\]]*$/.test(path))
    .map((path) => path.replace(/\w(?=\W*$)/, '[$&]'));
}
