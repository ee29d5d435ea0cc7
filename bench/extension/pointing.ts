import type { Tab } from '../../e2e/driver/driver.ts';

/** Runs in the page. Scrolls to a node's first text, and tells how many steps up from that text's element it is. */
function aimAt(xpath: string): { x: number; y: number; steps: number } | null {
  const node = document.evaluate(xpath, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue as Node;
  const texts = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
  for (let text: Node | null = node; text; text = texts.nextNode()) {
    if (!(text instanceof Text) || !text.data.trim() || !text.parentElement?.checkVisibility()) continue;
    const range = new Range();
    range.setStart(text, text.data.search(/\S/));
    range.setEnd(text, range.startOffset + 1);
    const start = range.getBoundingClientRect();
    window.scrollBy({ left: start.x - 200, top: start.y - 300, behavior: 'instant' });
    const { x, y, width, height } = range.getBoundingClientRect();
    let steps = text === node ? -1 : 0;
    for (let at = text.parentNode; text !== node && at && at !== node; at = at.parentNode) steps++;
    if (width) return { x: x + width / 2, y: y + height / 2, steps };
  }
  return null;
}

/** Labels a node with the mouse and the arrow keys. False when it is not displayed, so that nobody could. */
export async function clickNode(tab: Tab, xpath: string): Promise<boolean> {
  const aim = await tab.evaluate(aimAt, xpath);
  if (!aim) return false;
  const { x, width } = await tab.inside.find('.panel');
  if (Math.abs(aim.x - x) < width / 2) await tab.inside.click('.panel button:enabled', 'Move to the other side');
  await tab.raw.mouse.move(aim.x, aim.y);
  await tab.inside.find('[data-mark="cursor"]');
  for (let step = 0; step < Math.abs(aim.steps); step++) await tab.press(aim.steps > 0 ? 'ArrowUp' : 'ArrowDown');
  await (aim.steps ? tab.press('Enter') : tab.raw.mouse.click(aim.x, aim.y));
  return true;
}

/** Runs in the page. The path of the first displayed element that holds just this text, spaces aside. */
export function pathOfText(text: string): string {
  const bare = (words: string): string => words.replace(/\s/g, '');
  const all = [...document.querySelectorAll('*')];
  const at = all.findIndex((element) => element.checkVisibility() && bare(element.textContent) === bare(text));
  return at < 0 ? '' : `(//*)[${at + 1}]`;
}
