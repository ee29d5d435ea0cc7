import { describe, expect, test } from 'vitest';
import { parseDocument } from '../../index.ts';
import { each, labelled, valuesOf } from './fixtures/lists.ts';

const talk = (title, date, place, deadline) => ({
  title,
  ...(date && { date: `Date: ${date}` }),
  ...(place && { place: `Place: ${place}` }),
  ...(deadline && { deadline: `Deadline: ${deadline}` }),
});
const MAILS = {
  one: [talk('Workshop on river ecology', '3 May 2025', 'Bremen', '1 March 2025')],
  three: [
    talk('Summer school in phonetics', '7 July 2025', 'Leiden', '2 April 2025'),
    talk('Symposium on old maps', '12 June 2025'),
    talk('Meeting of the moss society', undefined, 'Tartu', '9 May 2025'),
  ],
  seven: [
    talk('Conference on tidal power', '4 August 2025', 'Brest', '5 May 2025'),
    talk('Seminar: reading early music', '19 May 2025', undefined, '1 May 2025'),
    talk('Open day at the seed bank'),
    talk('Course in stone carving', '2 September 2025', 'Carrara'),
    talk('Forum for island libraries', undefined, undefined, '30 June 2025'),
    talk('Lectures on desert birds', '8 October 2025', 'Almeria', '15 July 2025'),
    talk('Congress of clock makers', '21 November 2025'),
  ],
};

const details = ({ title, ...rest }) => Object.values(rest);
const paragraphs = (it) => each(details(it), (text) => `<p>${text}</p>`);
const html = (print) => (talks) => [
  'text/html',
  `<p>Dear members,</p><p>Here is what is coming up.</p>${each(talks, print)}<p>With best wishes from the office</p><p>To leave this list, reply with “stop”.</p>`,
];
const text = (print) => (talks) => [
  'text/plain',
  ['Dear members,', 'Here is what is coming up.', ...talks.map(print), 'With best wishes from the office'].join('\n\n'),
];
const STYLES = {
  headings: html((it) => `<h3>${it.title}</h3>${paragraphs(it)}`),
  'bold paragraphs': html((it) => `<p><b>${it.title}</b></p>${paragraphs(it)}`),
  'plain paragraphs after a rule': html((it) => `<hr><p>${it.title}</p>${paragraphs(it)}`),
  'plain text with captions': text((it) => [`Title: ${it.title}`, ...details(it)].join('\n\n')),
  'plain text in lines': text((it) => [`Title: ${it.title}`, ...details(it)].join('\n')),
};

const mailOf = ([type, body]) =>
  parseDocument(
    `From: office@society.example\r\nSubject: Coming events\r\nContent-Type: ${type}; charset=utf-8\r\n\r\n${body}`,
    { type: 'eml' },
  );

describe.each(Object.entries(STYLES))('announcements as %s', (name, style) => {
  const shown = (talks) => talks.map((it) => (name.includes('text') ? { ...it, title: `Title: ${it.title}` } : it));

  test.each(Object.keys(MAILS))('labelled on a mail of %s, no record borrows a neighbour’s value', async (size) => {
    const wrapper = labelled(await mailOf(style(MAILS[size])), shown(MAILS[size])[0]);
    for (const talks of Object.values(MAILS))
      expect(valuesOf(wrapper, await mailOf(style(talks)))).toEqual(shown(talks));
  });
});

test('an announcement that lacks its first paragraph does not fill the gaps of the one before', async () => {
  const style = html((it) => (it.title ? `<h3>${it.title}</h3>` : '') + paragraphs(it));
  const wrapper = labelled(await mailOf(style(MAILS.three)), MAILS.three[0]);
  const [first, second] = MAILS.three;
  const untitled = talk('', '1 June 2025', 'Porto', '2 May 2025');
  const [, record] = valuesOf(wrapper, await mailOf(style([first, second, untitled])));
  expect(record).toEqual(second);
});

test('announcements in paragraphs that all look alike are known by what follows their titles', async () => {
  const style = html((it) => `<p>${it.title}</p>${paragraphs(it)}`);
  const dated = MAILS.seven.filter(({ date }) => date);
  const wrapper = labelled(await mailOf(style(MAILS.one)), MAILS.one[0]);
  expect(valuesOf(wrapper, await mailOf(style(dated)))).toEqual(dated);
  expect(valuesOf(wrapper, await mailOf(style(MAILS.three)))[1]).toEqual(MAILS.three[1]);
});

test('the subject is repeated on each announcement', async () => {
  const page = await mailOf(STYLES.headings(MAILS.three));
  const wrapper = labelled(page, { subject: 'Coming events', ...MAILS.three[0] });
  expect(valuesOf(wrapper, page)).toEqual(MAILS.three.map((it) => ({ subject: 'Coming events', ...it })));
});
