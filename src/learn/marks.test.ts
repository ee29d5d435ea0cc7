import { expect, test } from 'vitest';
import { cutPart } from '../values/part.ts';
import { learnPart } from './marks.ts';

/** The value stands in square brackets. */
function partOf(labelled, known?) {
  const text = labelled.replace(/[[\]]/g, '');
  return learnPart(text, text, [labelled.indexOf('['), labelled.indexOf(']') - 1], known);
}

test.each([
  ['This edition, ISBN [978-0-14-103614-4], was new.', 'Issued as ISBN [978-1-55659-495-3] by Copper Press, it won.'],
  ['This edition, ISBN [978-0-14-103614-4], was new.', 'Issued as ISBN [978-1-55659-495-3] in 1998.'],
  ['This edition, ISBN [978-0-14-103614-4], was new.', 'Its ISBN is pending, we hear.'],
  ['ISBN: [978-0-14-103614-4]', 'ISBN: [014103614X] Copper Press'],
  ['It costs [$12], or less.', 'It costs [$1,299], or less.'],
  ['It costs [$12].', 'It costs [$12.50] with a lid.'],
  ['It costs [$12], or less.', 'It costs $12 to $20, or less.'],
  ['It costs [$12], or less.', 'It costs $1.2 million, or less.'],
  ['Sells for [$12].', 'Ships for $5. Sells for $20.'],
  ['Ships for $5. Sells for [$12].', 'Sells for [$20]. Ships for $4.'],
  ['Price: [€12]', 'Price: [€9.50] (incl. VAT)'],
  ['Price: [€12]', 'Price: [€12 – €20]'],
  ['Price: [€12]', 'Price: [Free]'],
  ['Price: [€12]', 'Price: ask one of our dealers near you'],
  ['Printed in [1998].', 'Printed in London in [2004] for the trade.'],
  ['Posted on [March 4, 2026]. Share it.', 'Posted on [Sept. 14, 2026] by Ann. Share it.'],
  ['Write to [ann@example.org], or call.', 'Write to [bo.wick@example.org] before noon, or call.'],
  ['Order [A-17] has shipped', 'Order [B-204] is on its way and has shipped'],
  ['It weighs [2 kg] when full.', 'It weighs [500 g] and folds flat when wet.'],
  ['It weighs [2 kg] when full.', 'It weighs 2 kg 300 g, they say.'],
  ['Model: [X200]', 'Model: [X300 Pro]'],
  ['Size: [12]', 'Size: [One size]'],
  ['Ships in [3] days', 'Ships in [1] day'],
  ['Ships in [3] days', 'Ships in 2 weeks'],
  ['Ships in [3] days', 'Ships in 3-5 days'],
  ['[12] reviews', '4.5 stars, [1,204] reviews'],
  ['[12] reviews', '5 questions'],
  ['[3] days', '[3 to 5] days'],
  ['By [Ann Lee]', 'By [Bob Ray] on 4 March 2026'],
  ['By [Ann Lee]', 'By [Reuters]'],
  ['A novel by [Ann Lee]. Out now.', 'A novel by [J. R. de la Cruz]. Out now.'],
  ['Sold by [Acme]', 'Sold by Best deals online'],
  ['Made of [solid oak], by hand.', 'Made of [oiled white ash], by hand.'],
  ['Made of [solid oak], by hand.', 'Made of ash and sent to you in a flat box, by hand.'],
  ['Author: [Ann Lee]', 'Author: [The staff of the Fen Gazette]'],
  ['[Kettle] by Acme', '[Stainless steel kettle with a whistle] by Bolt'],
  ['Total [12].50', 'Total [7].25'],
])('from "%s" to "%s"', (labelled, later) => {
  expect(cutPart(later.replace(/[[\]]/g, ''), partOf(labelled))).toBe(/\[(.*)\]/.exec(later)?.[1]);
});

test('a second label of another shape widens the part', () => {
  const part = partOf('It costs [nothing at all].', partOf('It costs [$12].'));
  expect(['It costs $5.', 'It costs nothing.'].map((text) => cutPart(text, part))).toEqual(['$5', 'nothing']);
});
