// What a sandboxed command may read, write and reach.
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { SandboxRuntimeConfig } from '@anthropic-ai/sandbox-runtime';
import { isWithin } from '../../state/disk.ts';
import { outsideTheSystem, personalPlaces, privatePlaces } from './hidden.ts';
import { MACH_SERVICES } from './seatbelt.ts';
import { secretPaths } from './secrets.ts';
import { installations, realPaths, toolchainPaths } from './toolchains.ts';

export interface Policy {
  config: SandboxRuntimeConfig;
  /** Given only with the network. Each is a `host:port` that may be reached even if it is not public. */
  registries?: string[];
  /** For what the library has no setting: a piece of the command line that it writes, and what takes its place. */
  edits?: [string, string][];
}

export interface Access {
  writable: string[];
  /** Readable even inside a hidden folder, and never writable. */
  readOnly: string[];
  /** What the person's settings for their tools name. Readable unless it is private. */
  named?: string[];
  /** Further folders of the person's, to be hidden wherever they lie. */
  personal?: string[];
  /** On macOS, patterns for folders whose names may be listed. */
  listable?: string[];
  /** Given only with the network: the person's mirrors, each as `host:port`. */
  mirrors?: string[];
}

/** sandbox-runtime opens this to every command, and Claude Code keeps its own temporary files there. */
const SHARED_TEMP = '/tmp/claude';

const LOCAL_NETWORKS = ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '100.64.0.0/10', 'fc00::/7'];

export function policyFor({ writable, readOnly, named = [], personal = [], listable = [], mirrors }: Access): Policy {
  const hidden = privatePlaces();
  const own = personalPlaces(personal);
  const others = outsideTheSystem();
  const revealsNothing = (path: string): boolean => !hidden.some((place) => isWithin(place, realpathSync(path)));
  const isElsewhere = (path: string): boolean =>
    others.some((place) => isWithin(path, place)) &&
    ![...hidden, ...own].some((place) => isWithin(place, path) || isWithin(path, place));
  const elsewhere = [...installations(), ...named].filter((path) => realPaths([path]).some(isElsewhere));
  const tools = [...toolchainPaths().filter(revealsNothing), ...elsewhere];
  const secrets = secretPaths(realPaths([...tools, ...named, ...readOnly, ...writable]));
  // At the top, a folder is either hidden already or the system's.
  const denied = [...hidden, ...others, ...own.filter((path) => dirname(path) !== '/'), ...secrets];
  const shared = existsSync(SHARED_TEMP) ? [SHARED_TEMP] : [];
  const { env } = process;
  return {
    config: {
      filesystem: {
        denyRead: [
          ...new Set(denied.filter((path) => path !== '/')),
          ...shared.map((path) => `${path}/*`),
          ...serviceSockets(),
        ],
        allowRead: [
          ...new Set([
            ...tools,
            ...realPaths([...tools, ...readOnly, ...writable]).filter(revealsNothing),
            ...listable,
          ]),
        ],
        allowWrite: realPaths(writable),
        denyWrite: realPaths([...readOnly, ...shared]),
      },
      network: {
        allowedDomains: [],
        deniedDomains: [],
        deniedResolvedAddresses: LOCAL_NETWORKS,
        allowLocalBinding: true,
        allowMachLookup: MACH_SERVICES,
        // Test runners talk to their workers over sockets. Linux can only allow all or none, so the others are hidden.
        allowAllUnixSockets: process.platform === 'linux',
        allowUnixSockets: realPaths(writable),
        parentProxy: {
          http: env.HTTP_PROXY ?? env.http_proxy,
          https: env.HTTPS_PROXY ?? env.https_proxy,
          noProxy: env.NO_PROXY ?? env.no_proxy,
        },
      },
      allowPty: true,
      // On macOS, Go and Cargo ask a system service to verify certificates.
      enableWeakerNetworkIsolation: mirrors !== undefined,
    },
    registries: mirrors,
  };
}

/** The socket files that Linux knows of, wherever they are. */
function serviceSockets(): string[] {
  const table = existsSync('/proc/net/unix') ? readFileSync('/proc/net/unix', 'utf8') : '';
  return realPaths(table.match(/(?<= )\/.*/g) ?? []).filter((path) =>
    statSync(path, { throwIfNoEntry: false })?.isSocket(),
  );
}
