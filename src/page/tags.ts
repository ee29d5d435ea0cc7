/** Elements that flow within a line. Any other element stands apart from the text around it. */
export const INLINE_TAGS: ReadonlySet<string> = new Set(
  'a abbr b bdi bdo big cite code data del dfn em font i ins kbd label mark nobr q s samp small span strike strong sub sup time tt u var wbr'.split(
    ' ',
  ),
);

/** Elements whose content is code, a fallback or what the user typed, and so is never read. */
export const OPAQUE_TAGS: ReadonlySet<string> = new Set(
  'script style noscript template textarea iframe noembed noframes'.split(' '),
);

/** The elements that the HTML standard lets a document leave open at its end. */
export const MAY_STAY_OPEN = new Set(
  'html body p li dt dd option optgroup rb rp rt rtc thead tbody tfoot tr td th'.split(' '),
);

/** They say how a text looks, and nothing of what it is. */
export const FORMATTING_TAGS = new Set(['font', 'b', 'i', 'u', 'em', 'strong', 'mark', 'center']);
