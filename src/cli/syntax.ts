import { matchPattern } from '../engine/index.ts';
import { allSlots, HOP, InputError, stepsOf, type Wrapper } from '../model/index.ts';

/** A mistyped pattern or XPath is the wrapper's fault, and must not be reported as that of every page. */
export async function checkSyntax(wrapper: Wrapper): Promise<void> {
  const slots = allSlots(wrapper);
  for (const { rules, clean } of slots) {
    for (const rule of rules) if (rule.kind === 'pattern') matchPattern(rule.pattern, '');
    if (clean?.pattern) matchPattern(clean.pattern, '');
  }
  for (const locator of [...slots, wrapper.list].flatMap((part) => part?.locators ?? [])) {
    if (stepsOf(locator) || locator.xpath.includes(HOP)) continue;
    const { default: xpath } = await import('xpath');
    try {
      xpath.parse(locator.xpath);
    } catch {
      throw new InputError(`The XPath ${locator.xpath} is not valid XPath 1.0.`);
    }
  }
  if (wrapper.detail) await checkSyntax(wrapper.detail.wrapper);
}
