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
