/** Month names are looked up in these, after the slot's or the page's own language. */
export const MONTH_LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl'];

/** More languages, by the script of their month names. They serve to compare two dates, never to give one. */
export const MORE_MONTH_LANGUAGES = {
  Latin: 'pl cs sk sl hr ro hu sv da nb fi et lv lt tr id ms ca'.split(' '),
  Cyrillic: ['ru', 'uk', 'bg', 'sr'],
  Greek: ['el'],
  Arabic: ['ar', 'fa'],
  Hebrew: ['he'],
  Devanagari: ['hi'],
  Bengali: ['bn'],
};

/** Words that lead to a time of day, as in "klo 10.30". */
export const CLOCK_WORDS = 'at um om klo kl kello ore alle às à las godz o v ob pukul jam saat в'.split(' ');
