import { perPage } from '../../page/derived.ts';
import { nodesByTag } from '../../page/lookups.ts';
import { attributeOf, type Page, type PageNode, textLength, textOf } from '../../page/page.ts';
import { Trait } from '../../page/traits.ts';
import { titleOf } from './texts.ts';

/** What login walls, consent pages, robot checks and error pages call themselves, in the web's common languages. */
const CUES = [
  '(error|http|fehler|erreur) ?[45]\\d\\d|^[45][01]\\d$|[45][01]\\d ?[-–:|] |^error$|server error|went wrong|^oops',
  "not found|n[o'’]t (be )?f[io]u?nd|no longer (available|exists)|has (expired|been removed)|n[o'’]t exist|unavailable|bad gateway|under maintenance",
  'nicht gefunden|introuvable|non trouvée|no encontrada|non trovata|não encontrada|niet gevonden|не найдена|見つかりません|未找到',
  'access denied|forbidden|unauthori[sz]ed|too many requests|been blocked|just a moment|attention required|captcha',
  'are you (a )?(robot|human)|verify (that )?you|security check|checking (your browser|if the site)|session (has )?(expired|timed out)',
  '\\b(log|sign) ?(in|on)\\b|members only|subscribe to (continue|read)|anmelden|einloggen|connexion|connectez|iniciar? sesión|accedi|inloggen|войти|ログイン|登录',
  'your privacy|privacy (choices|settings|preferences)|before you continue|use cookies|uses cookies|cookie (consent|settings|preferences|notice)|accept cookies|your consent|^consent|bevor sie|avant de continuer',
];
const CUE = new RegExp(CUES.join('|'), 'i');
/** A headline that is longer tells a story about the cue, and is not the cue. */
const LONGEST_HEADLINE = 70;
const FEW_LINES = 500;

export const isBlockText = (text: string): boolean => text.length <= LONGEST_HEADLINE && CUE.test(text);

const isShown = ({ traits }: PageNode): boolean => !(traits & (Trait.hidden | Trait.margin));

/** Whether the page's title, its first headings or all its text say that it is a wall or an error. */
export function callsItselfBlocked(page: Page): boolean {
  const headings = ['h1', 'h2', 'h3'].map((tag) =>
    nodesByTag(page, tag).filter((node) => isShown(node) && textLength(node)),
  );
  // On a page of a few lines, the words may be under the site's name.
  const headlines =
    (page.text.length < FEW_LINES ? headings.flat() : headings.find(({ length }) => length))?.slice(0, 2) ?? [];
  return (
    page.cues.layout && [titleOf(page), page.text, ...headlines.map((node) => textOf(page, node))].some(isBlockText)
  );
}

export const looksBlocked = perPage(
  (page): boolean =>
    callsItselfBlocked(page) ||
    nodesByTag(page, 'input').some((node) => isShown(node) && attributeOf(node, 'type') === 'password'),
);
