export const SUM_NAMES =
  'total|grand total|subtotal|sub-total|sous-total|sum|summe|zwischensumme|gesamtsumme|gesamt|insgesamt|totale|totaal|celkem|razem|итого|合計|小計|总计';
const MEAN = 'average|median|durchschnitt|mittelwert|moyenne|promedio|průměr|平均';

/** What a row calls itself that sums up the others. "Total Recall" does not, and "Total (3 items)" does. */
export const TOTAL = new RegExp(
  `^(?:(?:${SUM_NAMES})(?: ?[:：(\\d]|$)|(?:${MEAN})(?: ?[:：(]|$| (?:of|for|across|der|des|du|de) ))`,
  'iu',
);

/** How a row may start that sums up the others, as "Total for May" does. So may a film's title. */
export const TOTAL_START = new RegExp(`^(?:${SUM_NAMES}) `, 'iu');
