const { randomUUID } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');
const { ROOT, keep, stamp } = require('./cache.cjs');
const { ensurePackages } = require('./packages.cjs');

const VERBS = 'scripts/cli/verbs';

/** The first two find native binaries relative to their own files. The last is large, and only for a proxy. */
const UNBUNDLED = ['@ast-grep/napi', '@anthropic-ai/sandbox-runtime', 'undici'];

/**
 * A small verb has its own bundle, so that it does not pay to load the large ones.
 * @param {string} entry A verb, `hook`, or `all`.
 * @param {string[]} cacheFolders Tried in order.
 * @returns {Promise<{ bundle: import('./cache.cjs').Bundle, file: string }>}
 */
async function buildBundle(entry, cacheFolders) {
  // An install would hold up a tool call that may have nothing to do with us.
  if (entry !== 'hook') await ensurePackages({ dev: false });
  const started = Date.now();
  const { outputFiles, metafile } = await require('esbuild').build({
    stdin: { contents: entrySource(entry), resolveDir: ROOT },
    absWorkingDir: ROOT,
    bundle: true,
    platform: 'node',
    target: 'node20',
    format: 'cjs',
    mainFields: ['module', 'main'],
    external: UNBUNDLED,
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': '__moduleUrl' },
    banner: { js: '(function (require, __moduleUrl, __verb) {' },
    footer: { js: '})' },
    minifyWhitespace: true,
    legalComments: 'none',
    metafile: true,
    write: false,
    logLevel: 'silent',
  });
  const sources = Object.keys(metafile.inputs).filter((input) => input.startsWith('scripts/'));
  const watched = [...sources, 'package.json', 'package-lock.json', 'scripts/launcher/bundle.cjs'];
  if (entry === 'all') watched.push(VERBS);
  // It may have been built from the last release's packages. npm writes this file at the end of each install.
  if (entry === 'hook') watched.push('node_modules/.package-lock.json');
  // The bundle may hold the old text of a source that was saved during the build, so it must not pass for fresh.
  const stamps = watched.map((input) => [input, changedBetween(input, started, Date.now()) ? 'unsure' : stamp(input)]);
  const code = outputFiles.map(({ text }) => text).join('');
  const header = { id: randomUUID(), inputs: Object.fromEntries(stamps), length: code.length };
  const files = cacheFolders.map((folder) => path.join(folder, `${entry}.bundle`));
  const file = files.find((candidate) => keep(candidate, `${JSON.stringify(header)}\n${code}`));
  return { bundle: { ...header, code }, file: file ?? path.join(ROOT, '.cache', `${entry}.bundle`) };
}

/**
 * @param {string} input
 * @param {number} start
 * @param {number} end
 */
function changedBetween(input, start, end) {
  const changed = fs.statSync(path.join(ROOT, input), { throwIfNoEntry: false })?.ctimeMs ?? 0;
  return changed >= start && changed <= end + 1;
}

/** @param {string} entry */
function entrySource(entry) {
  // Hooks run on other people's tool calls, so they skip the command-line parser.
  if (entry === 'hook') return `require('./scripts/guard/main.ts').main();`;
  const names = entry === 'all' ? fs.readdirSync(path.join(ROOT, VERBS)).map((file) => path.parse(file).name) : [entry];
  // A module is set up when it is first required, so a verb leaves the others' alone.
  const verbs = names.map(
    (name) => `...(['all', '${name}'].includes(__verb) && { '${name}': require('./${VERBS}/${name}.ts').define })`,
  );
  return `require('./scripts/cli/program.ts').runProgram({ ${verbs.join(', ')} }, process.argv.slice(2));`;
}

module.exports = { buildBundle };
