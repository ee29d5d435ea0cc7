import fc from 'fast-check';
import { expect, test } from 'vitest';
import { madeOf, seeded, unlessRefused } from '../common/fixtures/fuzz.ts';
import { find } from '../page/path.ts';
import { readTarget } from '../page/shown-text.ts';
import { parseDocument } from './parse.ts';

const feedOf = (title, more = '') =>
  `<?xml version="1.0"?>\n<rss><channel><item><title>${title}</title>${more}<link>one</link></item><item><title>Salt & sea</title><link>two</link></item></channel></rss>`;

async function read(source, xpath = '//item/title') {
  const page = await parseDocument(source, { type: 'xml' });
  return find(page, xpath).map((target) => readTarget(page, target));
}

test.each([
  ['Tea&nbsp;time &eacute; &#8364;', 'Tea time é €'],
  ['a?b=1&copy=2 &amp; &unknown;', 'a?b=1&copy=2 & &unknown;'],
  ['I <3 tea, 1 < 2', 'I <3 tea, 1 < 2'],
  ['<![CDATA[&amp; <3 <b>]]>', '&amp; <3 <b>'],
  ['Bell\x07rings', 'Bell rings'],
  ['One<br>two<p>three', 'One two three'],
])('a feed’s title %j is read as a feed reader shows it', async (written, shown) => {
  expect(await read(feedOf(written))).toEqual([shown, 'Salt & sea']);
});

test('an undeclared prefix and an untidy attribute are read', async () => {
  const feed = feedOf('A', '<dc:creator>Ana</dc:creator><media:content url=a?b&c x="1" x="2"/>');
  expect(await read(feed, '//item/dc:creator | //item/media:content/@url')).toEqual(['Ana', 'a?b&c']);
});

test('what a server prints around a feed is dropped', async () => {
  expect(await read(`<br />\n<b>Warning</b>: slow\n${feedOf('A')}<p>Cached</p>`)).toEqual(['A', 'Salt & sea']);
});

test.each([
  ['leaves its own element open', feedOf('A').replace('</title>', '')],
  ['is followed by another', feedOf('A').repeat(2)],
  ['stands within another document', `<list>${feedOf('A')}</list>`],
])('a feed that %s is refused', async (_, feed) => {
  await expect(read(feed)).rejects.toThrow('malformed at line');
});

test('a feed that is cut off anywhere is refused', async () => {
  const feed = feedOf('<![CDATA[A]]>', '<enclosure url="a"/>');
  for (let end = 0; end < feed.length - 1; end++)
    await expect(read(feed.slice(0, end)), `${end}`).rejects.toThrow('malformed');
});

test('whatever stands in one title, the feed is refused or its items and their links are whole', async () => {
  const pieces = [
    '<b>',
    '</b>',
    '<x:y>',
    '<a ',
    '/>',
    '<![CDATA[',
    ']]>',
    '<!--',
    '-->',
    '<?',
    '&#0;',
    '</p>',
    '<!',
    '</',
    ...'&<>"\'=x \0',
  ];
  const property = fc.asyncProperty(madeOf(pieces, 6), async (title) => {
    const links = await unlessRefused(() => read(feedOf(title), '/rss/channel/item/link'));
    // Only a tag, or the start of one, puts the items in doubt.
    if (links || !title.includes('<')) expect(links).toEqual(['one', 'two']);
  });
  await fc.assert(property, seeded(500));
});
