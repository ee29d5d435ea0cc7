/** Words for a thousand and more, which follow a number that is not all there. In lower case. */
export const MAGNITUDES = [
  'bn bln bil bio bi mia mii mil mila mille mill milj mio mld mln mlrd md mds mrd mrds tri trln',
  'bin duizend ezer teur tis tsd tuhat tuhatta tusen tusind tys tūkst',
  'lac lacs lakh lakhs crore crores rb ribu jt juta nghìn ngàn triệu tỷ tỉ',
  'млн млрд трлн тис хил χιλ εκ δισ ألف آلاف ملايين אלף מיליון מיליארד',
].flatMap((line) => line.split(' '));

/** The same, by how they start, since their endings vary. */
export const MAGNITUDE_STEMS = [
  ...['mil', 'bil', 'tril'].flatMap((start) =>
    ['io', 'lio', 'ió', 'lió', 'lon', 'lón', 'jo', 'ijo', 'iju', 'iu', 'hã', 'hõ', 'yo'].map((rest) => start + rest),
  ),
  'miliar milliar milliár miljar milijar milyar thousand tausend tisíc tysią tysię',
  'тыс тисяч миллио миллиа мільйон мільярд милион милиард εκατομ مليون مليار هزار میلیون میلیارد',
  'हज़ार हजार लाख करोड़ লাখ কোটি พัน หมื่น แสน ล้าน 百 千 万 萬 億 亿 兆 천 만 억 조',
].flatMap((line) => line.split(' '));

/** These abbreviate only a sum of money. Elsewhere they are metres, bytes, tonnes or miles. */
export const MONEY_MAGNITUDES = 'm b B t T mi mn Mn mm MM Mr tn tr Tr Cr'.split(' ');
