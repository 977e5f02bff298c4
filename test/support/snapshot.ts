// Keeps a scenario's state root and stand-in in memory, so that later tests can begin where it got to.
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { stateRoot } from '../../scripts/state/paths.ts';

/** Whether the test has stored nothing yet, which a snapshot would keep or overwrite. */
export function isUntouched() {
  return !existsSync(stateRoot());
}

/** `extra` is any plain data, and may point into the stand-in's records. */
export function takeSnapshot(hub, extra) {
  const { repos, nodes, accounts, dir } = hub.world;
  return {
    places: placesOf(hub),
    folders: [stateRoot(), dir].map((folder) => (existsSync(folder) ? entriesOf(folder) : [])),
    records: structuredClone({ repos, nodes, accounts, requests: hub.requests, extra }),
  };
}

/** Fills this test's state root and an empty stand-in, and gives `extra` back. */
export function restoreSnapshot(hub, { places, folders, records }) {
  const here = placesOf(hub);
  const moved = (text) => places.reduce((rest, place, index) => rest.replaceAll(place, here[index]), text);
  for (const [index, folder] of [stateRoot(), hub.world.dir].entries()) writeEntries(folder, folders[index], moved);
  const { requests, extra, ...world } = withStrings(structuredClone(records), moved);
  Object.assign(hub.world, world);
  hub.requests.push(...requests);
  return extra;
}

function placesOf({ world, url }) {
  return [stateRoot(), world.dir, url];
}

/** Parents come before what they hold. Links are not followed. */
function entriesOf(root, path = '') {
  const full = join(root, path);
  const stats = lstatSync(full);
  if (stats.isSymbolicLink()) return [{ path, link: readlinkSync(full) }];
  if (stats.isFile()) return [{ path, mode: stats.mode, bytes: readFileSync(full) }];
  return [{ path, mode: stats.mode }, ...readdirSync(full).flatMap((name) => entriesOf(root, join(path, name)))];
}

function writeEntries(root, entries, moved) {
  for (const { path, mode, link, bytes } of entries) {
    const full = join(root, path);
    if (link) symlinkSync(moved(link), full);
    // Latin-1 gives every other byte back as it was.
    else if (bytes) writeFileSync(full, moved(bytes.toString('latin1')), { encoding: 'latin1', mode });
    else mkdirSync(full, { recursive: true, mode });
  }
}

/** Changes every string in place. The records refer to each other in circles. */
function withStrings(value, change, seen = new Set()) {
  if (typeof value === 'string') return change(value);
  if (typeof value !== 'object' || value === null || seen.has(value)) return value;
  seen.add(value);
  if (value instanceof Map) for (const item of value.values()) withStrings(item, change, seen);
  for (const key of Object.keys(value)) value[key] = withStrings(value[key], change, seen);
  return value;
}
