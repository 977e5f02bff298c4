const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { ROOT } = require('./cache.cjs');

const INSTALLING = path.join(ROOT, '.cache', 'installing');
const INSTALL_LIMIT_MS = 5 * 60_000;

/**
 * Installs the plugin's packages if any is missing or outdated. Several first uses at once share one install.
 * @param {{ dev: boolean }} options
 */
async function ensurePackages({ dev }) {
  while (installIsUnderWay()) await sleep(200);
  if (!wasCutShort() && hasPackages(dev)) return;
  const args = [fs.existsSync(path.join(ROOT, 'package-lock.json')) ? 'ci' : 'install', '--ignore-scripts'];
  args.push(dev ? '--include=dev' : '--omit=dev');
  const byHand = `Run \`npm ${args.join(' ')}\` in ${ROOT}`;
  try {
    fs.mkdirSync(path.dirname(INSTALLING), { recursive: true });
    fs.writeFileSync(INSTALLING, String(process.pid), { flag: 'wx' });
  } catch (error) {
    const { code, syscall } = /** @type {NodeJS.ErrnoException} */ (error);
    if (code === 'EEXIST' && syscall === 'open') return ensurePackages({ dev });
    throw new Error(
      `Packages are missing or outdated, and the plugin's folder cannot be written. ${byHand} as its owner.`,
    );
  }
  process.stderr.write('Installing packages (once for each release)...\n');
  const { status } = spawnSync('npm', args, { cwd: ROOT, stdio: ['ignore', 2, 2], timeout: INSTALL_LIMIT_MS });
  fs.rmSync(INSTALLING, { force: true });
  if (status !== 0) throw new Error(`The plugin's packages could not be installed. ${byHand} to see why.`);
}

function installIsUnderWay() {
  const marker = fs.existsSync(INSTALLING) && fs.statSync(INSTALLING, { throwIfNoEntry: false });
  if (!marker) return false;
  try {
    process.kill(Number(fs.readFileSync(INSTALLING, 'utf8')), 0);
    if (Date.now() - marker.mtimeMs < INSTALL_LIMIT_MS) return true;
  } catch {
    // The installer has gone, or has just finished.
  }
  if (!fs.existsSync(INSTALLING)) return false;
  // An interrupted install leaves packages that only look whole.
  fs.rmSync(path.join(ROOT, 'node_modules'), { recursive: true, force: true });
  fs.rmSync(INSTALLING, { force: true });
  return false;
}

/** Claude Code stops its own install after a minute. Commands are linked only once every package is unpacked. */
function wasCutShort() {
  const has = (/** @type {string} */ name) => fs.existsSync(path.join(ROOT, name));
  return has('package-lock.json') && has('node_modules') && !has('node_modules/.bin');
}

/**
 * Each is pinned, and a `git pull` leaves those of the last release in place.
 * @param {boolean} dev
 */
function hasPackages(dev) {
  const { dependencies, devDependencies } = readJson(path.join(ROOT, 'package.json'));
  const folders = require.resolve.paths('esbuild') ?? [];
  return Object.entries({ ...dependencies, ...(dev ? devDependencies : {}) }).every(([name, version]) => {
    const manifest = folders.map((folder) => path.join(folder, name, 'package.json')).find(fs.existsSync);
    return manifest !== undefined && readJson(manifest).version === version;
  });
}

/** @param {string} file */
function readJson(file) {
  return JSON.parse(fs.readFileSync(file, 'utf8'));
}

if (require.main === module) {
  ensurePackages({ dev: process.argv.includes('--dev') }).catch((error) => {
    process.stderr.write(`${error.message}\n`);
    process.exitCode = 1;
  });
}

module.exports = { ensurePackages };
