// Plain JavaScript, because set-up runs before any dependency is installed.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

/** Where a Firefox that set-up downloads is kept. */
export const FIREFOX_CACHE = join(homedir(), '.cache', 'limpet');

const PROGRAMS = process.env.ProgramFiles ?? '';
const KNOWN = {
  chromium: {
    commands: ['chromium', 'chromium-browser', 'google-chrome'],
    paths: [
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      '/Applications/Chromium.app/Contents/MacOS/Chromium',
      join(PROGRAMS, 'Google/Chrome/Application/chrome.exe'),
    ],
    downloaded: async () => (await import('@playwright/test')).chromium.executablePath(),
  },
  firefox: {
    commands: ['firefox-esr', 'firefox'],
    paths: ['/Applications/Firefox.app/Contents/MacOS/firefox', join(PROGRAMS, 'Mozilla Firefox/firefox.exe')],
    async downloaded() {
      const { getInstalledBrowsers } = await import('@puppeteer/browsers');
      return (await getInstalledBrowsers({ cacheDir: FIREFOX_CACHE }))[0]?.executablePath ?? '';
    },
  },
};

/** @param {string} command */
export const onPath = (command) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, command))
    .find(existsSync);

/**
 * The browser named by `LIMPET_CHROMIUM` or `LIMPET_FIREFOX`, else an installed one, else one that set-up fetched.
 * @param {'chromium' | 'firefox'} name
 * @returns {Promise<string | undefined>}
 */
export async function findBrowser(name) {
  const { commands, paths, downloaded } = KNOWN[name];
  const named = process.env[`LIMPET_${name.toUpperCase()}`];
  return named ?? commands.map(onPath).find(Boolean) ?? paths.find(existsSync) ?? [await downloaded()].find(existsSync);
}
