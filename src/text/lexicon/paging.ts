// The words of pagers, in the web's common languages. A run looks for them only where a page's structure leaves it
// in doubt whether the list has ended.

const anyOf = (...phrases: string[]): RegExp => new RegExp(phrases.join('|'), 'iu');

/** A control that brings more records. */
export const ONWARD = anyOf(
  '\\bnext\\b|\\b(load|show|see|view|display) (\\d+ )?more\\b|^more( (results|items|products|posts))?\\W*$|\\bolder\\b',
  'weiter|nächste|ältere|mehr (laden|anzeigen)|suivant|(voir|afficher|charger) plus|siguiente|(ver|cargar|mostrar) más',
  'successiv|(carica|mostra) altr|próxim|(ver|carregar) mais|volgende|meer (laden|tonen)|nästa|næste|neste|seuraava',
  'następn|další|sonraki|далее|следующ|показать ещ|次へ|次の|もっと見る|下一|加载更多|다음|더 ?보기|^[›»→>]+$',
);

/** A control that leads to earlier records, or to the top. */
export const BACKWARD = anyOf(
  '\\b(prev|previous|newer|back|first|top|start)\\b|zurück|vorherige|neuere|erste|précédent|retour|anterior|primer',
  'precedente|indietro|vorige|föregående|forrige|edellinen|poprzedni|předchozí|önceki|назад|предыдущ|前|上一|이전|^[‹«←<]',
);

/** A page's word that the list has ended, or has nothing in it. */
export const LIST_END = anyOf(
  '\\bno (more|further|older|other|matching|results?|match(es)?|items|products|posts|records|entries|listings)\\b',
  "\\bno \\w+ (were |was )?found|^0 results|nothing (more|else|found|to show)|\\bend of (the )?(list|results|feed|page)|reached the end|that[’']?s all",
  'seen (them )?all|caught up|keine (weiteren|ergebnisse|treffer)|aucun (autre )?résultat|no hay más|sin resultados',
  'nessun (altro )?risultato|nenhum resultado|geen (resultaten|verdere)|ничего не найдено|больше нет|見つかりませんでした|没有(更多|找到)',
);

/** A page's word that it was not served this time. */
export const REFUSAL = anyOf(
  'too many (requests|attempts)|rate.?limit|slow down|try again|temporarily|went wrong|\\berror\\b|timed out',
  "(failed|unable|could ?n[o’']t) (to |be )?load|zu viele anfragen|fehler|trop de requêtes|erreur|demasiadas|ошибка|エラー",
);

/** Stands between a part and its whole, as in "1–20 of 294". These are pieces of patterns. */
export const OF = '(?:out of|of|von|sur|de|di|van|av|af|z|ze|из|/)';
export const TO = '(?:[-–—]|to|bis|à|a|al|tot|t/m)';
export const PAGE = '(?:page|seite|p[aá]gina|sida|side|strona|страница)';
export const SHOWING = '(?:showing|displaying|viewing|viewed|zeige|mostrando)';
export const FOUND = '(?:found|we found|total:?)';
export const RESULTS =
  '(?:results|products|items|records|entries|listings|matches|jobs|ergebnisse|treffer|artikel|produkte|résultats|produits|resultados|productos|risultati|prodotti|resultaten)';
/** Says that a number is a guess or a floor. */
export const ROUGHLY = anyOf('\\d\\+|\\b(about|approx|over|more than|etwa|ungefähr|environ)\\b');

/** Stems of the names that markup gives a carousel, whose Next brings no records. */
export const CAROUSEL_NAME = /^(?:carous|slider|slide|slick|swiper|owl|galler)$/;

/** Stems of the names that markup gives a pager. */
export const PAGER_NAME = /^(?:pagina|pager|paging|pagena|page)$/;
