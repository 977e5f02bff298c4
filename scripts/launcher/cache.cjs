// Where bundles are kept, and whether one is still fresh.
const fs = require('node:fs');
const path = require('node:path');

const ROOT = path.resolve(__dirname, '../..');

/** @typedef {{ id: string, inputs: Record<string, string>, code: string }} Bundle */

/** The second folder serves a plugin that was installed read-only. */
function* cacheFolders() {
  yield path.join(ROOT, '.cache');
  const userCache = process.env.XDG_CACHE_HOME || path.join(require('node:os').homedir(), '.cache');
  yield path.join(userCache, 'superhuman', ROOT.replace(/\W+/g, '-').slice(-120));
}

/**
 * A bundle file is one line of JSON that stamps its inputs, then the code.
 * @param {string} file
 * @returns {Bundle | undefined}
 */
function readFreshBundle(file) {
  try {
    const bytes = fs.readFileSync(file);
    const headerEnd = bytes.indexOf('\n');
    const { id, inputs, length } = JSON.parse(bytes.toString('utf8', 0, headerEnd));
    if (Object.keys(inputs).some((input) => stamp(input) !== inputs[input])) return undefined;
    const code = bytes.toString('utf8', headerEnd + 1);
    // Caches are not synced to disk, so a power cut can leave one cut short.
    return code.length === length ? { id, inputs, code } : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} input A path relative to the plugin's root. */
function stamp(input) {
  const stats = fs.statSync(path.join(ROOT, input), { throwIfNoEntry: false });
  return stats ? `${stats.ctimeMs}:${stats.size}` : 'missing';
}

/**
 * Stores a cache file whole or not at all. A cache that cannot be written only costs time.
 * @param {string} file
 * @param {string | Buffer} content
 */
function keep(file, content) {
  const draft = `${file}.${process.pid}`;
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(draft, content);
    fs.renameSync(draft, file);
    return true;
  } catch {
    if (fs.existsSync(draft)) fs.rmSync(draft);
    return false;
  }
}

module.exports = { ROOT, cacheFolders, keep, readFreshBundle, stamp };
