import { useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { reviewInRun } from '../../../crawl/report.ts';
import {
  childListsOf,
  columnsOf,
  copyableTable,
  flatRows,
  REVIEW_COLUMNS,
  type Reading,
  type Row,
  rowsOf,
  TABLE_FORMATS,
  type TableFormatName,
  tableFile,
} from '../../../export/index.ts';
import { count } from '../../../text/phrases.ts';
import type { Wrapper } from '../../../wrapper/index.ts';
import { Button, Notice } from '../../ui/index.ts';
import type { Run } from './activity.tsx';
import { download, fileNameOf } from './files.ts';
import { Table } from './table.tsx';

const preferences = await browser.storage.local.get({ provenance: true });

interface DataProps {
  wrapper: Wrapper;
  readings: Reading[];
  run: Run;
}

function reviewOfAll(wrapper: Wrapper, readings: Reading[]): Row[] {
  let rows = 0;
  return readings.flatMap((reading) => {
    const before = rows;
    rows += reading.extraction.records.length;
    return reviewInRun(wrapper, reading, before);
  });
}

/** The site is the same throughout, and would leave no room for the rest of the address. */
const withPage = (entry: Row): Row => ({ ...entry, page: String(entry.source).replace(/^https?:\/\/[^/]*/, '') });

function describeReview(review: Row[], readings: Reading[]): string {
  const extractions = readings.flatMap(({ extraction, details = {} }) => [extraction, ...Object.values(details)]);
  const lists = extractions.flatMap((each) =>
    'error' in each ? [] : [each.list, ...Object.values(each.children ?? {})],
  );
  const causes = new Set<unknown>(lists.flatMap((list) => list?.skipped?.map(({ cause }) => cause) ?? []));
  const skipped = review.filter(({ cause }) => causes.has(cause)).length;
  const values = review.length - skipped;
  return [
    values && `${count(values, 'value')} repaired or withheld. A withheld one is left empty.`,
    skipped && `${count(skipped, 'row')} skipped.`,
  ]
    .filter(Boolean)
    .join(' ');
}

interface RowChooserProps {
  lists: string[];
  child?: string;
  onChoose(child: string | undefined): void;
}

/** A table has room for the records of one child list. */
function RowChooser({ lists, child, onChoose }: RowChooserProps) {
  const others = lists.filter((name) => name !== child).join(', ');
  return (
    <>
      <label class="row">
        One row for each
        <select
          name="rows"
          value={child ?? ''}
          onChange={({ currentTarget }) => onChoose(currentTarget.value || undefined)}
        >
          <option value="">record</option>
          {lists.map((name) => (
            <option key={name} value={name}>
              of the {name}
            </option>
          ))}
        </select>
      </label>
      <p class="note muted">
        {child ? `CSV, Excel and Copy then leave out ${others}.` : 'In CSV, Excel and Copy, each list fills one cell.'}{' '}
        JSON nests them all.
      </p>
    </>
  );
}

/** The records that were read, to download or copy, with the list of values to review. */
export function Data({ wrapper, readings, run }: DataProps) {
  const [provenance, setProvenance] = useState(preferences.provenance === true);
  const [chosen, choose] = useState<string>();
  const lists = childListsOf(wrapper);
  const child = lists.find((name) => name === chosen);
  const columns = columnsOf(wrapper, { provenance, child });
  const rows = readings.flatMap((reading) => rowsOf(wrapper, reading, { provenance }));
  const review = reviewOfAll(wrapper, readings);
  const isOnePage = review.every(({ source }) => source === readings[0]?.source) && readings.length === 1;

  function keepProvenance(on: boolean): void {
    preferences.provenance = on;
    void browser.storage.local.set({ provenance: on });
    setProvenance(on);
  }
  const save = (format: TableFormatName) =>
    run(async () => {
      const given = format.startsWith('json') ? columnsOf(wrapper, { provenance }) : columns;
      await download(fileNameOf(wrapper.name, `.${format}`), await tableFile(format, given, rows));
    });
  const saveReview = () =>
    run(async () => download(fileNameOf(wrapper.name, '-review.csv'), await tableFile('csv', REVIEW_COLUMNS, review)));
  const copy = () =>
    run(async () => {
      await navigator.clipboard.writeText(copyableTable(columns, rows));
      return `Copied ${count(rows.length, 'record')}. Paste into a spreadsheet.`;
    });

  return (
    <>
      {lists.length > 1 && <RowChooser lists={lists} child={child} onChoose={choose} />}
      {rows.length ? (
        <Table label="Records" columns={columns} rows={flatRows(columns, rows)} />
      ) : (
        <Notice>There are no records here. See Health for why.</Notice>
      )}
      <div class="row wrap">
        {Object.entries(TABLE_FORMATS).map(([format, { title }], at) => (
          <Button
            key={format}
            kind={at ? undefined : 'primary'}
            icon={at ? undefined : 'download'}
            label={`Download ${title}`}
            disabled={!rows.length}
            onClick={() => save(format as TableFormatName)}
          >
            {title}
          </Button>
        ))}
        <Button icon="copy" label="Copy as a table" disabled={!rows.length} onClick={copy}>
          Copy
        </Button>
      </div>
      <label class="row">
        <input
          type="checkbox"
          checked={provenance}
          onChange={({ currentTarget }) => keepProvenance(currentTarget.checked)}
        />
        Add source and status columns
      </label>
      {review.length > 0 && (
        <>
          <Notice
            tone="warn"
            action={
              <Button icon="download" onClick={saveReview}>
                Review list
              </Button>
            }
          >
            {describeReview(review, readings)}
          </Notice>
          <Table
            label="Values to review"
            columns={REVIEW_COLUMNS.flatMap((name) => (name !== 'source' ? name : isOnePage ? [] : 'page'))}
            rows={review.map(withPage)}
          />
        </>
      )}
    </>
  );
}
