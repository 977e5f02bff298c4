// Biome refuses a cycle of files. This refuses a cycle of folders: each imports only from those before it.
import { readdirSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { pluginPath, readPluginFile } from '../scripts/lib/plugin.ts';

const ORDER = [
  ...['lib', 'languages', 'state', 'git', 'github'],
  ...['estimate', 'exec', 'checks', 'screen'],
  ...['runtime', 'contribution', 'policy', 'delivery', 'lessons', 'finder'],
  ...['prepare', 'build', 'review', 'publish', 'own', 'triage', 'follow', 'invite', 'batch', 'registry.ts'],
  ...['dashboard', 'doctor', 'guard', 'cli', 'launcher'],
];

function rankOf(path: string): number {
  return ORDER.indexOf(path.split(sep)[0] ?? '');
}

function faultsOf(file: string): string[] {
  if (rankOf(file) === -1) return [`scripts/${file} is in a folder that tools/import-order.ts does not list.`];
  const imports = [...readPluginFile('scripts', file).matchAll(/(?:from |import\()'(\.[^']+)'/g)];
  return imports
    .map(([, specifier = '']) => join(dirname(file), specifier))
    .filter((target) => !target.startsWith(join('..', 'schemas')))
    .filter((target) => rankOf(target) === -1 || rankOf(target) > rankOf(file))
    .map((target) => `scripts/${file} may not import ${join('scripts', target)}: see docs/architecture.md.`);
}

const files = readdirSync(pluginPath('scripts'), { recursive: true, encoding: 'utf8' });
for (const fault of files.filter((file) => file.endsWith('.ts')).flatMap(faultsOf)) {
  console.error(fault);
  process.exitCode = 1;
}
