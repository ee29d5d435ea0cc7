/** Its value says what kind of thing an object is, as in JSON-LD and GraphQL. */
export const CLASS_KEYS = ['@type', '__typename'];

/** These often do, and may as well hold data. */
export const TYPE_KEYS = [...CLASS_KEYS, 'type', '_type', 'kind'];

/** It says nothing of its value, so a member beside it must: `{ "name": "Colour", "value": "red" }`. */
export const VALUE_KEY = /^(?:values?|content|text)$/i;

/** What an API's key for the next page has beyond the name of the query parameter, as `nextPageToken` does. */
export const NEXT_PREFIX = /^next[-_]?(?=.)/i;

/** An API says under it why it has no answer. */
export const FAILURE_KEY = /^errors?(?:_?(?:message|msg))?$/i;

/** It names the thing that an object describes. */
export const NAME_KEY = /^(?:name|title|sku)$/i;

/** In JSON-LD, a thing of any class may have it. */
export const ANY_THINGS_KEY = /^(?:@.*|name|url|image|description|sameAs)$/;

/** schema.org's `priceType`s for a price that is shown only for comparison. */
export const FORMER_PRICE_TYPE = /^(?:https?:\/\/schema\.org\/|schema:)?(?:StrikethroughPrice|ListPrice|M?SRP)$/;

// An API's words for the size of its list. They are matched against keys in lower case with only their letters.

/** Objects that describe the list beside them, and objects that only wrap it. */
export const ABOUT_LIST_KEY = /^(?:meta(?:data)?|pagination|paging|pager|page|(?:page|result)?info)$/;
export const ENVELOPE_KEY = /^(?:data|results?|response)$/;

/** The number of records, by the plainest key first. The last two may mean something else. */
export const TOTAL_KEYS = [
  /^(?:total(?:count|results|items|elements|records|entries|hits|rows)|nbhits|numfound|odatacount)$/,
  /^total$/,
  /^count$/,
];
export const PAGE_TOTAL_KEY = /^(?:totalpages|lastpage|nbpages)$/;
/** These count the list's pages only beside a page's number, since a book has pages too. */
export const PAGE_COUNT_KEY = /^(?:pages|pagecount|numpages)$/;
export const PAGE_NUMBER_KEY = /^(?:current)?page(?:number)?$/;

/** Beside it, a total is a sum of money. */
export const MONEY_KEY = /^(?:currency(?:code)?|subtotal|tax|vat|balance)$/;

/** A query parameter that says where in the list an answer starts. */
export const POSITION_PARAMETER = /cursor|after$|^(?:page(?:token|number)?|offset|start|skip)$/;
