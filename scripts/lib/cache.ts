// Some of the plugin's own files take longer to compile than a short command's work, so the result is kept.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { digestOf } from './digest.ts';
import { unlessThrown } from './errors.ts';
import { pluginPath, readPluginFile } from './plugin.ts';

/** It pins the compilers. It is read at once, since a `git pull` may replace it while this code still runs. */
const MANIFEST = readPluginFile('package.json');

/** What `compile` gave the last time that it had this source. `name` is a path under `.cache/`. */
export function compiledOnce(name: string, source: unknown, compile: () => string): string {
  const file = pluginPath('.cache', name);
  // It stands last, so that it also shows that the file is whole.
  const stamp = `\n${digestOf({ source, manifest: MANIFEST })}`;
  // A cache that cannot be used, as in a read-only plugin, only costs time.
  const kept = unlessThrown(() => readFileSync(file, 'utf8'));
  if (kept?.endsWith(stamp)) return kept.slice(0, -stamp.length);
  const compiled = compile();
  unlessThrown(() => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.${process.pid}`, compiled + stamp);
    renameSync(`${file}.${process.pid}`, file);
  });
  return compiled;
}
