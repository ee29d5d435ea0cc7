import { learn, parseDocument } from '../src/index.ts';

export const PRODUCT_PAGE = '/products/harbour-storm-lantern';
const PRODUCT_SLOTS = { title: '//h1', price: "//span[@class='price']", weight: '//dd[2]' };

/** A wrapper for a page, made without the panel, for tests that are about something else. */
export async function wrapperFor(url, slots = PRODUCT_SLOTS, name = 'Lantern') {
  const page = await parseDocument(await (await fetch(url)).text(), { url });
  const labels = Object.entries(slots).map(([slot, xpath]) => ({ slot, xpath }));
  return { ...learn(page, { name, labels }), patterns: [`${new URL('.', url)}*`] };
}

export async function store(limpet, wrapper) {
  return (await limpet.ask('save', { wrapper: await wrapper, note: 'Labelled' })).saved;
}

export const storedWrappers = async (limpet) => (await limpet.ask('library', {})).entries.map(({ wrapper }) => wrapper);
export const storedNames = async (limpet) => (await storedWrappers(limpet)).map(({ name }) => name).sort();
