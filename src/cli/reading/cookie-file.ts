import * as v from 'valibot';
import { InputError } from '../../common/errors.ts';
import { decodeText } from '../../sources/parse.ts';
import { about, readBytes } from '../files.ts';
import { say } from '../terminal.ts';

const CookieSchema = v.object({
  name: v.string(),
  value: v.string(),
  /** With a leading dot, its subdomains get the cookie too. */
  domain: v.pipe(v.string(), v.regex(/^\.?[\w[][\w.:\]-]*$/)),
  path: v.optional(v.string(), '/'),
  /** In seconds since 1970, and -1 for a cookie that lasts the session. */
  expires: v.optional(v.number(), -1),
  httpOnly: v.optional(v.boolean(), false),
  secure: v.optional(v.boolean(), false),
  sameSite: v.fallback(v.picklist(['Strict', 'Lax', 'None']), 'Lax'),
});

const StorageStateSchema = v.object({
  cookies: v.array(CookieSchema),
  origins: v.optional(
    v.array(
      v.looseObject({ origin: v.string(), localStorage: v.array(v.object({ name: v.string(), value: v.string() })) }),
    ),
    [],
  ),
});

/** A login as Playwright saves it. */
export type StorageState = v.InferOutput<typeof StorageStateSchema>;

const HTTP_ONLY = '#HttpOnly_';
/** A bracket alone may start an IPv6 host. */
const JSON_START = /^\s*(?:\{|\[\s*[{\]])/;

function readNetscape(text: string): unknown[] {
  return text.split(/\r?\n/).flatMap((line, at) => {
    const httpOnly = line.startsWith(HTTP_ONLY);
    if (!line.trim() || (line.startsWith('#') && !httpOnly)) return [];
    const [host = '', subdomains, path, secure, expires, name, value = ''] = line.replace(HTTP_ONLY, '').split('\t');
    if (name === undefined)
      throw new InputError(`Line ${at + 1} is not a cookie: seven fields with tabs between them.`);
    const domain = host.replace(/^\.?/, subdomains === 'TRUE' ? '.' : '');
    return { name, value, domain, path, expires: Number(expires) || -1, httpOnly, secure: secure === 'TRUE' };
  });
}

/** The parser's own messages quote the text, which is secret. */
function readJson(text: string): unknown {
  try {
    const data = JSON.parse(text);
    return Array.isArray(data) ? { cookies: data } : data;
  } catch {
    throw new InputError('It is not valid JSON.');
  }
}

/** The cookies of a Netscape `cookies.txt` or of Playwright's storage state, without those that have expired. */
export function loadCookies(path: string): Promise<StorageState> {
  return about(path, async () => {
    const text = decodeText(await readBytes(path));
    const data = JSON_START.test(text) ? readJson(text) : { cookies: readNetscape(text) };
    const { success, output, issues } = v.safeParse(StorageStateSchema, data);
    if (!success)
      throw new InputError(`It is no cookies.txt or storage state: see ${v.getDotPath(issues[0]) ?? 'its start'}.`);
    const cookies = output.cookies.filter(({ expires }) => expires < 0 || expires * 1000 > Date.now());
    if (!cookies.length && !output.origins.length)
      say(
        `${path}: ${output.cookies.length ? 'Its cookies have expired' : 'It holds no cookies'}. Log in and save it again.`,
      );
    return { ...output, cookies };
  });
}
