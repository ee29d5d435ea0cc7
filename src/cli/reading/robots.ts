import { createRequire } from 'node:module';
import type { Dispatcher } from 'undici';
import { isTransientStatus } from '../../crawl/driver.ts';
import { AGENT, get, locationIn, refusalOf } from './http.ts';

interface RobotsFile {
  isDisallowed(url: string, agent: string): boolean | undefined;
  getCrawlDelay(agent: string): number | undefined;
}

// Its own types describe a default export that it does not have.
const parseRobots: (url: string, text: string) => RobotsFile = createRequire(import.meta.url)('robots-parser');

/** What a site's robots.txt asks of Limpet. */
export interface Robots {
  allows(url: string): boolean;
  /** In seconds. */
  delay: number;
}

/** These two are the least that RFC 9309 asks for. */
const MOST_REDIRECTS = 5;
const MOST_BYTES = 500 * 1024;

async function textAt(address: string, connections: Dispatcher, patience: number, redirects = 0): Promise<string> {
  const response = await get(address, connections, patience);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= MOST_BYTES) break;
  }
  const location = locationIn(response);
  if (location && redirects < MOST_REDIRECTS)
    return textAt(new URL(location, address).href, connections, patience, redirects + 1);
  if (isTransientStatus(response.status)) throw refusalOf(response, Date.now());
  return response.ok ? new TextDecoder().decode(Buffer.concat(chunks)) : '';
}

/** As RFC 9309 has it: a file that is not there allows everything. One that cannot be reached throws, and allows nothing. */
export async function readRobots(origin: string, connections: Dispatcher, patience: number): Promise<Robots> {
  const address = `${origin}/robots.txt`;
  const file = parseRobots(address, await textAt(address, connections, patience));
  return { allows: (url) => !file.isDisallowed(url, AGENT), delay: file.getCrawlDelay(AGENT) ?? 0 };
}
