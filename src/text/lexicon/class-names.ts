/** Names that tell a state. */
export const STATE_NAME =
  /^(is|has|no|not|ng|js)-|(^|[-_])(active|selected|current|open|opened|closed|hover|focus|focused|disabled|checked|loaded|loading|lazy|lazyloaded|visible|hidden|show|hide|expanded|collapsed|first|last|odd|even|on|off|sticky|up|down|positive|negative)(__\w+)?$/i;
/** Names that tell a style. */
export const UTILITY_NAME =
  /[:/[\]!@%.]|^-|^(u|v-align|[mp][trblxyse]?|[wh]|d|z|min|max|gap|col|cols|row|span|flex|grid|order|text|font|fw|fs|bg|border|rounded|shadow|align|justify|items|self|float|pull|push|offset|space|leading|tracking|overflow|opacity|margin|padding|top|bottom|left|right|small|medium|large|fa|icon)(-|\d)|^(flex|grid|block|inline|inline-block|relative|absolute|fixed|clearfix|clear|cf|left|right|center|bold|italic|underline|uppercase|capitalize|truncate|small|large|row|col|column|columns|border|rounded|shadow|group)$/i;
export const VAGUE_NAME =
  /^(container|wrapper|wrap|inner|outer|content|box|item|text|value|data|section|module|btn|button|link)$/i;
/** How the names start that build tools make up. */
export const GENERATED_NAME = /^(css|sc|jsx|jss|svelte|emotion|styled|astro|ember|yui|radix|mui)[-_\d]|^_/i;

/** Classes by which style sheets keep a text for screen readers alone. */
export const OFFSCREEN_CLASS =
  /(?:^|[\s_-])(?:sr-only|visually-?hidden|screen-?reader(?:-text|-only)?|offscreen|a11y-hidden)(?:$|\s)/i;

/** Stems of the names of a page's menus and margins, and of the lists that go with its item. */
export const MARGIN_NAME = /^(?:menu|submen|megame|nav|navbar|naviga|footer|sideba|dropdo|modal|dialog|facet)$/;
export const SIDE_LIST_NAME = /^(?:commen|review|relate|recomm|simila|carous|slider)$/;
