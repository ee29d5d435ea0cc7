import { decodeHTMLStrict, escapeUTF8 } from 'entities';
import { Parser } from 'htmlparser2';
import { INLINE_TAGS, MAY_STAY_OPEN } from '../page/tags.ts';
import { LIMITS } from '../wrapper/index.ts';
import { Bounds } from './bounds.ts';

const FEED_ROOT = /<(?:rss|feed|rdf:RDF)[\s>]/;
/** HTML that a description holds unescaped. Left open, it takes in nothing beyond that description. */
const HTML_TAGS = new Set([...INLINE_TAGS, ...MAY_STAY_OPEN, 'br', 'hr', 'img', 'div', 'center', 'ul', 'ol']);
/** A `<` that starts no tag, outside the sections in which any may stand. */
const BARE_BRACKET = /<!\[CDATA\[[\s\S]*?(?:\]\]>|$)|<!--[\s\S]*?(?:-->|$)|<(?![\p{L}_!?/])/gu;
// biome-ignore lint/suspicious/noControlCharactersInRegex: XML forbids these
const CONTROLS = /[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g;
const NAME = /^(?:[\p{L}_][\p{L}\d_.-]*:)?[\p{L}_][\p{L}\d_.-]*$/u;

const escaped = (text: string): string => escapeUTF8(text.replace(CONTROLS, ' '));

/** The declarations that the root lacks for the prefixes in use. One further down still overrides them. */
function declarationsFor(prefixes: Set<string>, root: Record<string, string>): string {
  const lacking = [...prefixes].filter((prefix) => !/^xml(?:ns)?$/.test(prefix) && !(`xmlns:${prefix}` in root));
  return lacking.map((prefix) => ` xmlns:${prefix}="urn:undeclared:${encodeURIComponent(prefix)}"`).join('');
}

/**
 * A malformed feed as feed readers take it, written out as well-formed XML. Undefined for any other document, and for
 * a feed whose items or values would be in doubt: one that is cut off, or leaves an element of its own open.
 */
export function mendedFeed(text: string): string | undefined {
  const start = text.search(FEED_ROOT);
  // Before the root may stand a server's warning, but no other document's root, nor entities that would be lost.
  if (start < 0 || /<!ENTITY|<(?!b>|br\b)[\p{L}_]/u.test(text.slice(0, start).replace(/<!--[^>]*>/g, '')))
    return undefined;
  const [pieces, prefixes, bounds] = [[] as string[], new Set<string>(), new Bounds()];
  let root: Record<string, string> | undefined;
  let [depth, isCdata, isSound] = [0, false, true];
  const hasEnded = (): boolean => Boolean(root) && depth === 0;

  function nameOf(name: string): string {
    if (name.includes(':')) prefixes.add(name.slice(0, name.indexOf(':')));
    return name;
  }

  const source = text.slice(start).replace(BARE_BRACKET, (found) => (found === '<' ? '&lt;' : found));
  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        bounds.add();
        bounds.enter();
        // What a server prints after the feed is dropped, unless it is another feed.
        if (hasEnded()) isSound &&= !FEED_ROOT.test(`<${name}>`);
        if (hasEnded()) return;
        root ??= attributes;
        depth++;
        const named = Object.entries(attributes).filter(([key]) => NAME.test(key));
        pieces.push(
          `<${nameOf(name)}`,
          ...named
            .slice(0, LIMITS.xmlAttributes + 1)
            .map(([key, value]) => ` ${nameOf(key)}="${escaped(decodeHTMLStrict(value))}"`),
          '>',
        );
      },
      onclosetag(name, isImplied) {
        bounds.leave();
        if (hasEnded()) return;
        depth--;
        const isEmptyTag = source.startsWith('/>', parser.endIndex - 1) && pieces.at(-1) === '>';
        isSound &&= !isImplied || isEmptyTag || HTML_TAGS.has(name.toLowerCase());
        pieces.push(`</${name}>`);
      },
      ontext(data) {
        if (depth) pieces.push(escaped(isCdata ? data : decodeHTMLStrict(data)));
      },
      oncdatastart: () => (isCdata = true),
      oncdataend: () => (isCdata = false),
    },
    { xmlMode: true, decodeEntities: false },
  );
  parser.end(source);
  pieces[0] += declarationsFor(prefixes, root ?? {});
  return isSound && root ? pieces.join('') : undefined;
}
