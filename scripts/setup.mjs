// Installs whatever is missing, and says so. `--tests` adds Firefox and Scrapy, which only the tests need.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, statSync } from 'node:fs';
import { FIREFOX_CACHE, findBrowser, onPath } from './browsers.mjs';

/** @param {string} command @param {string[]} args */
const succeeds = (command, ...args) =>
  spawnSync(command, args, { stdio: 'inherit', shell: process.platform === 'win32' }).status === 0;

/** Whether Debian's packages of those names could be installed. @param {string[]} names */
function installWithApt(...names) {
  if (!onPath('apt-get') || !existsSync('/etc/debian_version')) return false;
  const isRoot = process.getuid?.() === 0;
  console.log(`Installing ${names.join(' and ')} with ${isRoot ? '' : 'sudo '}apt-get.`);
  /** @param {string[]} args */
  const apt = (...args) => (isRoot ? succeeds('apt-get', ...args) : succeeds('sudo', 'apt-get', ...args));
  apt('update', '-qq');
  return apt('install', '-qq', '--yes', '--no-install-recommends', ...names);
}

/** @param {string} message */
function fail(message) {
  console.error(message);
  process.exit(1);
}

/** @param {'chromium' | 'firefox'} name @param {string} debian @param {string[]} download */
async function needBrowser(name, debian, download) {
  if (await findBrowser(name)) return;
  if (!installWithApt(debian)) {
    console.log(`Downloading ${name} with: npx ${download.join(' ')}`);
    succeeds('npx', ...download);
  }
  if (!(await findBrowser(name))) fail(`Install ${name}, or set LIMPET_${name.toUpperCase()} to its path.`);
}

const installed = statSync('node_modules/.package-lock.json', { throwIfNoEntry: false });
// A linked node_modules belongs to another checkout, and `npm ci` would empty it.
const isLinked = lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink();
if (!isLinked && (!installed || installed.mtimeMs < statSync('package-lock.json').mtimeMs)) {
  console.log('Installing the npm dependencies.');
  if (!succeeds('npm', 'ci', '--include=dev', '--no-audit', '--no-fund')) fail('npm ci failed.');
}

await needBrowser('chromium', 'chromium', ['playwright', 'install', 'chromium', '--no-shell']);

if (process.argv.includes('--tests')) {
  await needBrowser('firefox', 'firefox-esr', ['browsers', 'install', 'firefox@stable', '--path', FIREFOX_CACHE]);
  if (!onPath('scrapy') && !installWithApt('python3-scrapy', 'python3-html5lib')) {
    fail('The tests run an exported spider. Install Scrapy and html5lib, with scrapy on the PATH.');
  }
}
