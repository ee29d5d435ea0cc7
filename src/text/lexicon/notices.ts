/** What login walls, consent pages, robot checks and error pages call themselves, in the web's common languages. */
const BLOCK_PHRASES = [
  '(error|http|fehler|erreur) ?[45]\\d\\d|^[45][01]\\d$|[45][01]\\d ?[-–:|] |^error$|server error|went wrong|^oops',
  "not found|n[o'’]t (be )?f[io]u?nd|no longer (available|exists)|has (expired|been removed)|n[o'’]t exist|unavailable|bad gateway|under maintenance",
  'nicht gefunden|introuvable|non trouvée|no encontrada|non trovata|não encontrada|niet gevonden|не найдена|見つかりません|未找到',
  'bist du ein mensch|sind sie ein (mensch|roboter)|wartungsarbeiten|êtes[- ]vous un|en maintenance|eres un (robot|humano)|en mantenimiento|メンテナンス中|アクセスが集中',
  'access denied|forbidden|unauthori[sz]ed|too many requests|been blocked|just a moment|attention required|captcha',
  'are you (a )?(robot|human)|verify (that )?you|security check|checking (your browser|if the site)|session (has )?(expired|timed out)',
  '\\b(log|sign) ?(in|on)\\b|members only|subscribe to (continue|read)|anmelden|einloggen|connexion|connectez|iniciar? sesión|accedi|inloggen|войти|ログイン|登录',
  '[st]u privacidad|(ihre|deine) privatsphäre|votre vie privée|[st]ua privac|(je|uw) privacy',
  'your privacy|privacy (choices|settings|preferences)|before you continue|use cookies|uses cookies|cookie (consent|settings|preferences|notice)|accept cookies|your consent|^consent|bevor sie|avant de continuer',
];
export const BLOCK_NOTICE = new RegExp(BLOCK_PHRASES.join('|'), 'i');

/** What a search says when it finds nothing, in the web's common languages. */
export const NO_RESULTS = new RegExp(
  [
    '(\\bno|\\bzero|(^|[^\\d.,] )0) (matching |search |more )?(results?|match(es)?|hits|items?|products?|records?|entries|listings)\\b',
    "\\bno \\w+ (were |was )?(found|match)|nothing (was )?(found|match)|(not|n[’']t) (match|find|return) (any|a match|what)",
    'keine (such)?(ergebnisse|treffer)|keine \\p{L}+ gefunden|nichts gefunden|aucun(e)? (résultat|produit|article|offre|annonce)',
    '(sin|ningún|nenhum) (resultado|produc?to)|no (se )?(han |ha |hemos )?encontr|nessun (risultato|prodotto)|geen (resultaten|producten)',
    'nenalezen|nenašli|žádné (výsledky|produkty)|brak wyników|nie znaleziono|inga (träffar|resultat)|該当する.{0,8}(ありません|ございません)',
    'ничего не найдено|見つかりませんでした|没有找到',
  ].join('|'),
  'iu',
);

/** What a line says that ends a list's results and starts a page's suggestions. */
export const SUGGESTIONS = new RegExp(
  [
    '(may|might) (also )?(like|interest|be interested)|\\b(similar|related|recommended|suggested) |\\bsug+e(st|renc)|outside (of )?your|fewer words|other customers',
    'könnten? (sie|ihnen|dir|dich) .{0,20}(gefallen|interessieren)|ähnliche|pourraient? (vous|aussi)|similaires|vous aimerez',
    'te (puede|podría)n? interesar|similares|potrebbe(ro)? (interessarti|piacerti)|mohlo by (se )?v[áa][ms]|podobné|おすすめ|関連',
  ].join('|'),
  'iu',
);
