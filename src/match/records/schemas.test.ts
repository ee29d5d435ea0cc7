import { describe, expect, test } from 'vitest';
import { accept, extract, learn, parseDocument, select } from '../../index.ts';
import { clicks, each, healthOf, labelled, valuesOf } from './fixtures/lists.ts';

const xml = (source) => parseDocument(source, { type: 'xml' });

describe('XMLMiner’s books', async () => {
  const book = (title, author, publisher, isbn, price) => ({ title, author, publisher, isbn, price });
  const OLD = [
    book('Tides of the North Sea', 'Ingrid Halvorsen', 'Harbour Press', '0-306-40615-2', '24.95'),
    book('A Field Guide to Lichens', 'Tomas Okafor', 'Moss and Stone', '1-84356-028-3', '18.50'),
    book('Bread Without Hurry', 'Amelie Durand', 'Harbour Press', '0-684-84328-5', '31.00'),
  ];
  const NEW = [
    book('Clocks and Their Makers', 'Piet Vermeer', 'Escapement Books', '0-8044-2957-1', '42.00'),
    book('The Quiet Orchard', 'Sana Whitfield', 'Windfall House', '0-85131-041-9', '12.99'),
  ];
  const products = await xml(`<Products><Books><Category_Desc>Printed books</Category_Desc>
    ${each(OLD, (it) => `<Item><BookTitle>${it.title}</BookTitle><Author>${it.author}</Author><Publisher>${it.publisher}</Publisher><New><ISBN>${it.isbn}</ISBN><Price>${it.price}</Price><Num_Copies>4</Num_Copies></New></Item>`)}
    </Books><Music><Item><Album>Low Light</Album><Artist>The Ferrymen</Artist><Price>9.99</Price></Item></Music></Products>`);
  const wrapper = labelled(products, OLD[0]);

  test('are told from the music beside them', () => {
    expect(wrapper.list.locators[0].xpath).toBe('//Books/Item');
    expect(valuesOf(wrapper, products)).toEqual(OLD);
  });

  test.each([
    [
      'elements',
      (it) =>
        `<book><title>${it.title}</title><editor>Lee Marsh</editor><author>${it.author}</author><publisher>${it.publisher}</publisher><price>${it.price}</price><ISBN>${it.isbn}</ISBN></book>`,
    ],
    [
      'attributes',
      (it) =>
        `<book isbn="${it.isbn}" title="${it.title}"><author name="${it.author}"/><publisher>${it.publisher}</publisher><price currency="EUR" amount="${it.price}"/></book>`,
    ],
  ])('are read from Publications/book, as %s', async (_, print) => {
    const page = await xml(`<Publications>${each(NEW, print)}</Publications>`);
    expect(valuesOf(wrapper, page)).toEqual(NEW);
    expect(extract(wrapper, page).list.candidates[0].xpath).toBe('//Publications/book');
    expect(valuesOf(accept(wrapper, page), page, { strategy: 'strict' })).toEqual(NEW);
  });
});

describe('feeds', () => {
  const posts = (titles, host, date) =>
    titles.map((title, at) => ({
      title,
      link: `https://${host}/2024/${title.toLowerCase().replace(/\W+/g, '-')}`,
      date: date(at + 10),
      author: ['Noor Haddad', 'Emil Strand'][at % 2],
    }));
  const NEWS = posts(
    ['Harbour wall to be rebuilt', 'Ferry fares & timetables change', 'School wins a chess title'],
    'news.example',
    (day) => `Mon, ${day} Jun 2024 08:00:00 GMT`,
  );
  const BLOG = posts(
    ['Notes on sourdough', 'Why my oven runs hot', 'A year of baking rye', 'Flour, water and time'],
    'blog.example',
    (day) => `2024-03-${day}T09:30:00Z`,
  );
  const rss = (items) =>
    xml(`<rss xmlns:dc="http://purl.org/dc/elements/1.1/"><channel><title>Coast News</title><link>https://news.example/</link>
    ${each(items, (it, at) => `<item><title><![CDATA[${it.title}]]></title><link>${it.link}</link><guid>n-${at}41</guid><pubDate>${it.date}</pubDate><dc:creator>${it.author}</dc:creator><description>More on this story, with comment from people in the town and a look at what comes next, in part ${at}.</description></item>`)}</channel></rss>`);
  const atom = (items) =>
    xml(`<feed xmlns="http://www.w3.org/2005/Atom"><title>Crumb</title><link href="https://blog.example/"/>
    ${each(items, (it, at) => `<entry><id>tag:blog.example,2024:${at}</id><title>${it.title}</title><link rel="alternate" href="${it.link}"/><published>${it.date}</published><author><name>${it.author}</name></author><summary>What I learnt from a long weekend in the kitchen, and what I would change, in part ${at}.</summary></entry>`)}</feed>`);

  test('labelled on RSS are read from Atom, with XPaths for it', async () => {
    const [wrapper, page] = [labelled(await rss(NEWS), NEWS[0]), await atom(BLOG)];
    expect(valuesOf(wrapper, page)).toEqual(BLOG);
    expect(valuesOf(wrapper, await atom(BLOG.slice(0, 1)))).toEqual(BLOG.slice(0, 1));
    const { list, records } = extract(wrapper, page);
    expect(select(page, list.candidates[0].xpath)).toHaveLength(BLOG.length);
    expect(records[0].link.attribute).toBe('href');
  });

  test('labelled on Atom are read from RSS', async () => {
    const page = await atom(BLOG);
    const { link, ...texts } = BLOG[0];
    const labels = [...clicks(page, texts), { slot: 'link', xpath: `//*[@href='${link}']`, attribute: 'href' }];
    const wrapper = learn(page, { name: 'feed', repeats: true, labels });
    expect(valuesOf(wrapper, await rss(NEWS))).toEqual(NEWS);
    expect(valuesOf(wrapper, await rss(NEWS.slice(0, 1)))).toEqual(NEWS.slice(0, 1));
    expect(valuesOf(wrapper, await rss([]))).toEqual([]);
  });

  test('with no items are empty, and not broken', async () => {
    expect(healthOf(labelled(await rss(NEWS), NEWS[0]), await rss([]))).toMatchObject({ list: 'ok' });
  });
});
