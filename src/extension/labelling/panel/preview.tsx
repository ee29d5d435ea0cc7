import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { count } from '../../../text/phrases.ts';
import { type Field, isDelivered } from '../../../wrapper/index.ts';
import { Button, shownValue } from '../../ui/index.ts';
import type { Group } from './group.ts';

/** As panel.css sets it. */
const ROW_HEIGHT = 29;
/** Only these rows exist, whatever the length of the list. */
const WINDOW = 30;

/** A withheld value leads to its slot, where the user can say what it is. */
function Cell({ field, onOpen }: { field: Field | undefined; onOpen(): unknown }) {
  if (field && isDelivered(field)) {
    const text = field.records ? count(field.records.length, 'record') : shownValue(field.value);
    return (
      <td dir="auto" title={text}>
        {text}
      </td>
    );
  }
  return (
    <td class="muted" title={field?.cause ?? field?.raw ?? undefined}>
      {field?.status === 'uncertain' ? (
        <button type="button" class="link" onClick={onOpen}>
          withheld
        </button>
      ) : (
        '–'
      )}
    </td>
  );
}

export function Preview({ group }: { group: Group }) {
  const { wrapper, extraction, selected, child } = group;
  const { records, list } = extraction;
  const slots = [...wrapper.slots, ...(wrapper.children ?? [])];
  const [top, setTop] = useState(0);
  const scroller = useRef<HTMLElement>(null);
  // The column that was just added is the one that the user wants to check.
  useLayoutEffect(() => {
    const view = scroller.current as HTMLElement;
    const column = view.querySelector<HTMLElement>('th.selected');
    if (column) view.scrollLeft = column.offsetLeft + column.offsetWidth - view.clientWidth;
  }, [selected]);
  const first = Math.max(0, Math.min(top - 10, records.length - WINDOW));
  const rows = records.slice(first, first + WINDOW);
  const padding = `${first * ROW_HEIGHT}px 0 ${(records.length - first - rows.length) * ROW_HEIGHT}px`;
  return (
    <section
      ref={scroller}
      class="preview"
      aria-label={child ? `Preview of ${child}` : 'Preview'}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      onScroll={({ currentTarget }) => setTop(Math.floor(currentTarget.scrollTop / ROW_HEIGHT))}
    >
      <div style={{ padding }}>
        <table aria-rowcount={records.length + 1} style={{ minWidth: `${80 + slots.length * 90}px` }}>
          <thead>
            <tr>
              <th class="number">Row</th>
              {slots.map(({ name }) => (
                <th key={name} class={name === selected ? 'selected' : undefined} title={name}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((fields, offset) => {
              const record = first + offset;
              const show = () => group.highlight(list?.paths[record] ?? []);
              return (
                <tr key={record} aria-rowindex={record + 2}>
                  <td class="number">
                    <Button
                      kind="quiet"
                      icon="close"
                      label={`Leave out record ${record + 1}`}
                      onClick={() => group.edit({ kind: 'exclude', path: list?.paths[record]?.[0] as string })}
                    />
                    <button type="button" class="plain muted" title="Show it on the page" onClick={show}>
                      {record + 1}
                    </button>
                  </td>
                  {slots.map(({ name }) => (
                    <Cell key={name} field={fields[name]} onOpen={() => group.select(name)} />
                  ))}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </section>
  );
}
