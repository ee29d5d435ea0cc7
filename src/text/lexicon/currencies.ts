/**
 * Currencies by ISO 4217 code, each with the ways that shops write it. A sign that several share stands first under
 * the commonest. They are grouped by how their home country writes a sum.
 */
export const CURRENCIES = {
  /** As 1,299.00. */
  point: {
    USD: '$ US$ U$S $US USD$ ＄ dollar dollars Dollar',
    CAD: '$ C$ CA$ CAD$ CDN$',
    AUD: '$ A$ AU$ AUD$',
    NZD: '$ NZ$',
    SGD: '$ S$ SG$ SGD$',
    HKD: '$ HK$',
    TWD: '$ NT$ 元',
    MXN: '$ MX$ Mex$',
    DOP: 'RD$',
    GBP: '£ ￡',
    CHF: 'Fr. SFr.',
    JPY: '¥ ￥ 円',
    CNY: '¥ ￥ 元 RMB',
    KRW: '₩ ￦ 원',
    INR: '₹ Rs र रु',
    PKR: 'Rs ₨',
    LKR: 'Rs ₨',
    NPR: 'Rs ₨ रु',
    BDT: '৳ Tk',
    THB: '฿ บาท',
    MYR: 'RM',
    PHP: '₱ Php',
    MNT: '₮',
    ILS: '₪ NIS ש"ח ש״ח',
    AED: 'د.إ درهم',
    SAR: 'ر.س ريال ﷼',
    QAR: 'ر.ق ريال ﷼',
    EGP: 'E£ ج.م جنيه',
    NGN: '₦',
    GHS: '₵ GH₵',
    KES: 'KSh Ksh',
    TZS: 'TSh',
    UGX: 'USh',
    ETB: 'Br',
    PEN: 'S/',
    GTQ: 'Q',
  },
  /** As 1.299,00 or 1 299,00. */
  comma: {
    SEK: 'kr Kr',
    NOK: 'kr Kr',
    DKK: 'kr Kr',
    ISK: 'kr Kr',
    PLN: 'zł Zł pln',
    CZK: 'Kč',
    HUF: 'Ft',
    RON: 'lei Lei LEI',
    MDL: 'lei Lei LEI',
    BGN: 'лв',
    RSD: 'дин din Dinara',
    MKD: 'ден',
    BAM: 'KM',
    HRK: 'kn',
    ALL: 'Lek Lekë',
    RUB: '₽ руб Руб рублей рубля р Р',
    BYN: 'Br руб Руб рублей рубля р Р',
    UAH: '₴ грн',
    KZT: '₸ тг',
    GEL: '₾',
    AMD: '֏',
    AZN: '₼',
    TRY: '₺ TL',
    BRL: 'R$',
    ARS: '$ AR$',
    CLP: '$',
    COP: '$',
    UYU: '$ $U',
    BOB: 'Bs',
    VES: 'Bs',
    MAD: 'DH Dhs درهم',
    DZD: 'د.ج',
  },
  either: { EUR: '€ euro euros Euro Eur', ZAR: 'R', CRC: '₡', XOF: 'CFA FCFA', XAF: 'CFA FCFA' },
  /** The unit is so small that a sum never has decimals. */
  whole: {
    VND: '₫ đ VNĐ vnđ đồng',
    IDR: 'Rp',
    IRR: 'ریال ﷼',
    IRT: 'تومان',
    UZS: 'сум',
    PYG: '₲ Gs',
    LAK: '₭',
    KHR: '៛',
  },
  /** A sum has three decimals. */
  thousandths: { KWD: 'KD د.ك', BHD: 'BD د.ب', OMR: 'ر.ع', JOD: 'JD', TND: 'DT د.ت', LYD: 'LD' },
} as const;

/** Codes and signs that are also words, units or initials. They tell how to read a sum, but not that a text is one. */
export const DOUBTFUL_SIGNS = 'ALL AMD BAM BOB GEL MAD PEN PHP TRY BD Br Bs DH DT Gs JD KD KM LD Q R din kn р Р'.split(
  ' ',
);

/** After a number, a hundredth of the unit. */
export const CENTS = '¢ ￠ cent cents Cent pence'.split(' ');
/** The same, but only among sums of money: elsewhere these are pixels, carats or a count. */
export const DOUBTFUL_CENTS = ['p', 'c', 'ct'];
