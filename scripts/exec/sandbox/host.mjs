// Runs one command, in a process of its own: sandbox-runtime keeps its policy in globals, takes over signals, and
// plants placeholder files wherever its working folder is writable.
import { spawn } from 'node:child_process';
import { lookup } from 'node:dns/promises';
import { existsSync } from 'node:fs';
import { isIP } from 'node:net';
import { constants } from 'node:os';
import { delimiter, resolve } from 'node:path';

// The parent is gone, so nobody else is left to enforce the time limit.
process.once('disconnect', () => process.kill(-process.pid, 'SIGKILL'));
process.once('message', (message) =>
  run(/** @type {import('./process.ts').Launch} */ (message)).catch((error) => {
    console.error(error.message);
    process.exit(1);
  }),
);

/** @param {import('./process.ts').Launch} launch */
async function run({ script, policy }) {
  const line = policy ? await confine(script, policy) : script;
  const env = { PATH: process.env.PATH };
  const child = spawn('/bin/sh', ['-c', `exec 2>&1; ${line}`], { env, stdio: ['ignore', 'inherit', 'inherit'] });
  child.once('exit', (code, signal) => process.exit(code ?? 128 + constants.signals[signal ?? 'SIGKILL']));
}

/**
 * @param {string} script
 * @param {import('./policy.ts').Policy} policy
 */
async function confine(script, { config, registries, edits = [] }) {
  // The library's index also loads its settings' validator, which every command would wait for.
  const { SandboxManager } = await import('@anthropic-ai/sandbox-runtime/dist/sandbox/sandbox-manager.js');
  // Its one use of Bun. Otherwise it starts `which` for each program, and on a busy machine gives up on that.
  Object.assign(globalThis, { Bun: { which } });
  if (registries) await startProxy(SandboxManager, config, registries);
  else {
    // With no proxy the command has no way out at all, and it starts in half the time.
    SandboxManager.updateConfig(config);
    const { errors } = SandboxManager.checkDependencies();
    if (errors.length > 0) throw new Error(`Sandbox dependencies not available: ${errors.join(', ')}`);
  }
  const line = await SandboxManager.wrapWithSandbox(script);
  return edits.reduce((edited, [piece, replacement]) => edited.replace(piece, () => replacement), line);
}

/** @param {string} program */
function which(program) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders.map((folder) => resolve(folder, program)).find(existsSync) ?? null;
}

/**
 * @param {typeof import('@anthropic-ai/sandbox-runtime').SandboxManager} manager
 * @param {import('./policy.ts').Policy['config']} config
 * @param {string[]} registries
 */
function startProxy(manager, config, registries) {
  return manager.initialize(config, async ({ host, port }) => {
    const name = host.toLowerCase().replace(/^\[|\]$|\.$/g, '');
    // The library judges the addresses that a name resolves to, but takes an address or localhost as meant.
    if (!registries.includes(`${name}:${port}`)) return /\.(?!localhost$)[a-z][a-z\d-]*$/.test(name) && !isIP(name);
    // A registry may well be on the local network. Where only the person's proxy knows its name, there is no address.
    for (const { address, family } of await lookup(name, { all: true }).catch(() => [])) {
      const entry = family === 6 ? `[${address}]:${port}` : `${address}:${port}`;
      if (!config.network.allowedDomains.includes(entry)) config.network.allowedDomains.push(entry);
    }
    manager.updateConfig(config);
    return true;
  });
}
