import { InputError } from '../../common/errors.ts';
import { siteOf } from '../../crawl/addresses.ts';

interface Header {
  /** A host, or `ANY_SITE`. Absent for the site that the call names. */
  site?: string;
  name: string;
  value: string;
}

const ANY_SITE = '*';
const HEADER = /^(?:(\*|[\w.-]+(?::\d+)?)=)?([\w-]+):\s*([\t -~]*)$/;

/** A message about a header gives its number, since its text may be a secret. */
function readHeader(text: string, at: number): Header {
  const [, host, name, value = ''] = HEADER.exec(text.trim()) ?? [];
  const site = host && (host === ANY_SITE ? host : siteOf(`https://${host}`));
  if (!name || (host && !site))
    throw new InputError(`--header number ${at + 1} must be "Name: value" or "HOST=Name: value", in plain ASCII.`);
  return { site, name: name.toLowerCase(), value };
}

/** The user's headers and passwords, each with the one site that may see it. */
export class Credentials {
  readonly #headers: Header[];
  /** The origins that the user named. */
  readonly #named = new Set<string>();
  /** By origin, from the `name:password@` of an address. */
  readonly #logins = new Map<string, string>();

  constructor(headers: string[] = []) {
    this.#headers = headers.map(readHeader);
  }

  /** Takes the addresses that the user named, once. Those that a site lists later widen nothing. */
  bindTo(addresses: (string | undefined)[]): void {
    const urls = addresses.flatMap((address) => (address && siteOf(address) ? new URL(address) : []));
    for (const url of urls) this.#noteLogin(url);
    if (this.#named.size) return;
    for (const { origin } of urls) this.#named.add(origin);
    const [site, other] = new Set([...this.#named].map(siteOf));
    const loose = this.#headers.filter((header) => !header.site);
    if (other && loose[0]) {
      throw new InputError(
        `This call reads both ${site} and ${other}. Say which site a header is for, as in --header "${site}=${loose[0].name}: …", or write * for all.`,
      );
    }
    for (const header of loose) header.site = site;
  }

  #noteLogin({ origin, username, password }: URL): void {
    const pair = Buffer.from(unescape(`${username}:${password}`), 'latin1');
    if (username) this.#logins.set(origin, `Basic ${pair.toString('base64')}`);
  }

  /** A site's headers go over plain HTTP only if the user named it so, and never because it redirects there. */
  headersFor(address: string): Record<string, string> {
    const { origin, protocol } = new URL(address);
    const site = siteOf(address);
    const isSafe =
      protocol === 'https:' || [...this.#named].some((named) => named.startsWith('http:') && siteOf(named) === site);
    const own = this.#headers.filter((header) => header.site === ANY_SITE || (isSafe && site && header.site === site));
    const authorization = this.#logins.get(origin);
    return {
      ...(authorization && { authorization }),
      ...Object.fromEntries(own.map(({ name, value }) => [name, value])),
    };
  }
}
