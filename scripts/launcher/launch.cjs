// The launcher is plain JavaScript because it runs before any package, tsx included, is known to exist.
const fs = require('node:fs');
const path = require('node:path');
const vm = require('node:vm');
const { ROOT, cacheFolders, keep, readFreshBundle } = require('./cache.cjs');

/** Each of these holds nearly all of the code, so they share the bundle of all verbs, which is then built only once. */
const LARGE_VERBS = 'abort approve clear dismiss fleet graph inbox join loop next pr run start submit sync watch'.split(
  ' ',
);

/**
 * Runs the bundle for one verb, building it first if it is missing or older than its sources.
 * @param {string | undefined} typed
 */
async function launch(typed) {
  const verb = verbFor(typed);
  const entry = LARGE_VERBS.includes(verb) ? 'all' : verb;
  for (const folder of cacheFolders()) {
    const file = path.join(folder, `${entry}.bundle`);
    const bundle = readFreshBundle(file);
    if (bundle) return execute(bundle, file, verb);
  }
  try {
    const { bundle, file } = await require('./bundle.cjs').buildBundle(entry, [...cacheFolders()]);
    execute(bundle, file, verb);
  } catch (error) {
    process.stderr.write(`superhuman: ${/** @type {Error} */ (error).message}\n`);
    process.exitCode = 1;
  }
}

/** @param {string | undefined} verb */
function verbFor(verb = '') {
  if (verb === 'hook') return verb;
  return /^[a-z-]+$/.test(verb) && fs.existsSync(path.join(ROOT, 'scripts/cli/verbs', `${verb}.ts`)) ? verb : 'all';
}

/**
 * What V8 compiled for this verb is kept beside the bundle, which saves most of the time spent parsing it.
 * @param {import('./cache.cjs').Bundle} bundle
 * @param {string} file
 * @param {string} verb
 */
function execute({ id, code }, file, verb) {
  const compiledFile = path.join(path.dirname(file), `${verb}.bundle.v8`);
  const stored = fs.existsSync(compiledFile) ? fs.readFileSync(compiledFile) : Buffer.alloc(0);
  // V8 compares only the length of the source, so the id is what ties compiled code to its bundle.
  const cachedData = stored.toString('utf8', 0, id.length) === id ? stored.subarray(id.length) : undefined;
  const compile = () => new vm.Script(code, { filename: file, cachedData });
  // V8 keeps only the functions that have run, and the guard's first event needs few of those that the later ones do.
  const script = verb === 'hook' && !cachedData ? eagerly(compile) : compile();
  if (!cachedData || script.cachedDataRejected) {
    process.once('exit', () => keep(compiledFile, Buffer.concat([Buffer.from(id), script.createCachedData()])));
  }
  const moduleUrl = require('node:url').pathToFileURL(path.join(ROOT, 'scripts/lib/plugin.ts')).href;
  script.runInThisContext()(require, moduleUrl, verb);
}

/** @param {() => vm.Script} compile */
function eagerly(compile) {
  const { setFlagsFromString } = require('node:v8');
  setFlagsFromString('--no-lazy');
  const script = compile();
  // Compiled code is taken only by a V8 whose flags are those with which it was stored.
  setFlagsFromString('--lazy');
  return script;
}

module.exports = { launch };
