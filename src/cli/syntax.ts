import { InputError } from '../common/errors.ts';
import { matchPattern } from '../text/regex.ts';
import { allSlots, HOP, isJsonPath, parseJsonPath, stepsOf, validateRules, type Wrapper } from '../wrapper/index.ts';

/** A mistyped pattern or XPath is the wrapper's fault, and must not be reported as that of every page. */
export async function checkSyntax(wrapper: Wrapper): Promise<void> {
  const slots = allSlots(wrapper);
  for (const { rules, clean } of slots) {
    validateRules(rules);
    if (clean?.pattern) matchPattern(clean.pattern, '');
  }
  for (const locator of [...slots, wrapper.list].flatMap((part) => part?.locators ?? [])) {
    if (isJsonPath(locator.xpath)) parseJsonPath(locator.xpath);
    if (isJsonPath(locator.xpath) || stepsOf(locator) || locator.xpath.includes(HOP)) continue;
    const { default: xpath } = await import('xpath');
    try {
      xpath.parse(locator.xpath);
    } catch {
      throw new InputError(`The XPath ${locator.xpath} is not valid XPath 1.0.`);
    }
  }
  if (wrapper.detail) await checkSyntax(wrapper.detail.wrapper);
}
