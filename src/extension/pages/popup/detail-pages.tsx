import { useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { deliveredRecords } from '../../../export/index.ts';
import { IMAGE_ATTRIBUTES } from '../../../values/patterns.ts';
import type { Extraction, Wrapper } from '../../../wrapper/index.ts';
import { type Kept, newWork, workOn } from '../../labelling/work.ts';
import { askBackground, detailId, detailIn, type Entry, siteOf } from '../../protocol/index.ts';
import { Button } from '../../ui/index.ts';
import type { Outcome } from '../shared/activity.tsx';
import { hostsOf } from '../shared/collection.tsx';
import type { Actions } from './actions.ts';

/** The slots that hold links, each with its first address on this page. */
function linksIn({ slots }: Wrapper, extraction: Extraction | undefined): Map<string, string> {
  const records = extraction ? deliveredRecords(extraction) : [];
  const links = slots.flatMap(({ name, locators }): [string, string][] => {
    const address = records.flatMap((record) => record[name]?.value ?? []).find((value) => siteOf(String(value)));
    return address && !IMAGE_ATTRIBUTES.includes(locators[0]?.attribute ?? '') ? [[name, String(address)]] : [];
  });
  return new Map(links);
}

interface DetailPagesProps {
  tabId: number;
  entry: Entry;
  extraction?: Extraction;
  actions: Actions;
}

/** Sets up, edits or removes the wrapper for the pages that a link slot leads to. */
export function DetailPages({ tabId, entry, extraction, actions }: DetailPagesProps) {
  const { id, revision, wrapper } = entry;
  const { detail } = wrapper;
  const links = linksIn(wrapper, extraction);
  const [chosen, choose] = useState<string>();
  const slot = detail?.slot ?? chosen ?? [...links.keys()][0] ?? '';
  const url = links.get(slot);

  const label = (url: string) =>
    actions.run(async (): Promise<Outcome | undefined> => {
      const [saved] = detailIn(entry);
      const work = saved
        ? workOn(saved)
        : { ...newWork(`Detail page of ${wrapper.name}`, url), base: { id: detailId(id, slot), revision } };
      const draft: Kept = { work, isOpen: true, isPaused: false };
      const origins = [siteOf(url) as string];
      const opened = askBackground('labelAt', { url, tabId, draft });
      if (!(await browser.permissions.request({ origins }))) {
        return { tone: 'warn', text: `Labelling there needs access to ${hostsOf(origins)}, which was not given.` };
      }
      await opened;
      window.close();
      return undefined;
    });
  const remove = () => actions.change('Removed the detail pages', () => ({ ...wrapper, detail: undefined }));

  return (
    <section class="card stack" aria-label="Detail pages">
      <h2>Detail pages</h2>
      <p class="muted">
        {detail
          ? `The page behind each “${slot}” adds ${detail.wrapper.slots.map(({ name }) => name).join(', ')}.`
          : 'Add columns from the page that each record links to.'}
        {!detail &&
          !url &&
          ' First make a slot of the link: edit the slots, click it and choose “Add its link as a slot”.'}
      </p>
      <div class="row">
        {!detail && links.size > 1 && (
          <select aria-label="Link slot" value={slot} onChange={({ currentTarget }) => choose(currentTarget.value)}>
            {[...links.keys()].map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
        <Button icon={detail ? 'edit' : 'pick'} disabled={!url} onClick={() => url && label(url)}>
          {detail ? 'Edit on a detail page' : 'Open a link and label it'}
        </Button>
        {detail && (
          <Button kind="quiet" icon="trash" onClick={remove}>
            Remove
          </Button>
        )}
      </div>
    </section>
  );
}
