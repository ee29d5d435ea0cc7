import { setTimeout } from 'node:timers/promises';
import type * as Limpet from '../../src/index.ts';
import { repeated } from '../text.ts';
import { fastest } from './ratios.ts';

const WORDS = ['brass', 'folding', 'harbour', 'linen', 'quiet', 'travel', 'winter'];
const nameOf = (at: number): string => `${WORDS[at % 7]} ${WORDS[(at * 3 + 1) % 5]} kettle ${at}`;

/** Five elements each. */
const reviews = (elements: number): string =>
  repeated(
    elements / 5,
    (at) => `<div class="review"><h3>${nameOf(at)}</h3><p>Bought <b>${at % 9}</b> in <i>week ${at % 52}</i></p></div>`,
  );

interface Subject {
  unit: string;
  largest: number;
  spec: Omit<Limpet.LearnSpec, 'name'>;
  healthy(size: number): string;
  redesigned(size: number): string;
}

const SUBJECTS: Record<string, Subject> = {
  'one record': {
    unit: 'elements',
    largest: 200_000,
    spec: {
      labels: [
        { slot: 'price', xpath: '//span' },
        { slot: 'weight', xpath: '//dd' },
      ],
    },
    healthy: (size) =>
      `<h1>Lamp</h1><span class="price">€49</span><dl><dt>Weight</dt><dd>2 kg</dd></dl>${reviews(size)}`,
    redesigned: (size) =>
      `<h1>Lamp</h1><p class="cost">€49</p><table><tr><th>Weight<td>2 kg</table><main>${reviews(size)}</main>`,
  },
  list: {
    unit: 'records',
    largest: 10_000,
    spec: {
      repeats: true,
      labels: [0, 1].flatMap((record) => [
        { slot: 'name', record, xpath: `//li[${record + 1}]/h2` },
        { slot: 'price', record, xpath: `//li[${record + 1}]/span` },
      ]),
    },
    healthy: (size) =>
      `<ul>${repeated(size, (at) => `<li class="card"><h2>${nameOf(at)}</h2><span class="price">€${at % 97}</span></li>`)}</ul>`,
    redesigned: (size) =>
      `<div>${repeated(size, (at) => `<div class="tile"><h3>${nameOf(at)}</h3><b class="price">€${at % 97}</b></div>`)}</div>`,
  },
};

/** The heap that a page, its caches and its extraction hold, in megabytes. */
async function heldBy(read: () => Promise<unknown>): Promise<number> {
  const heap = (): number => {
    (globalThis.gc as () => void)();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return (heapUsed + arrayBuffers) / 1e6;
  };
  const before = heap();
  const held = [await read()];
  const growth = heap() - before;
  held.pop();
  return growth;
}

/** How time and memory grow when a generated page grows ten times. */
export async function scaling(limpet: typeof Limpet): Promise<Record<string, object>> {
  const rows: Record<string, object> = {};
  for (const [name, subject] of Object.entries(SUBJECTS)) {
    const wrapper = limpet.learn(await limpet.parseDocument(subject.healthy(20)), { name, ...subject.spec });
    for (const state of ['healthy', 'redesigned'] as const) {
      const measure = async (size: number): Promise<{ time: number; memory: number; values: number }> => {
        const source = subject[state](size);
        let values = 0;
        const read = async (): Promise<unknown> => {
          const page = await limpet.parseDocument(source);
          const { records } = limpet.extract(wrapper, page);
          values = records.flatMap(Object.values).filter(({ value }) => value !== null).length;
          return [page, records];
        };
        const time = await fastest(read);
        const held: number[] = [];
        for (let run = 0; run < 5; run++) {
          // The runtime keeps hold of the last page that it read, so a small one takes its place first.
          limpet.extract(wrapper, await limpet.parseDocument(subject[state](20)));
          await setTimeout();
          held.push(await heldBy(read));
        }
        // The median, since an earlier page is now and then let go in mid-measure.
        return { time, memory: held.sort((a, b) => a - b)[2] as number, values };
      };
      const [small, large] = [await measure(subject.largest / 10), await measure(subject.largest)];
      rows[`${name}, ${state}, to ${subject.largest} ${subject.unit}`] = {
        'time ×': Number((large.time / small.time).toFixed(1)),
        'memory ×': Number((large.memory / small.memory).toFixed(1)),
        ms: Math.round(large.time),
        MB: Math.round(large.memory),
        values: large.values,
      };
    }
  }
  return rows;
}
