import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Status } from '../../wrapper/index.ts';
import { Icon } from './icon.tsx';
import { StatusBadge } from './status.tsx';

interface SlotRowProps {
  name: string;
  value?: string;
  /** Such as "4 of 6", for a column with gaps. */
  coverage?: string;
  status?: Status;
  /** False for a missing value that is allowed to be. */
  needsAttention?: boolean;
  isOpen: boolean;
  onToggle(): void;
  /** Buttons at the end of the line. */
  tools?: ComponentChildren;
  /** What it opens to. */
  children: ComponentChildren;
}

/** A slot's name, value and status on one line, in a list of the class `slots`. */
export function SlotRow(props: SlotRowProps) {
  const { name, value, coverage, status, needsAttention, isOpen, onToggle, tools, children } = props;
  const row = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    // Candidates are brought into view with the slot that they are for.
    const shown = needsAttention ? row.current : row.current?.firstElementChild;
    if (isOpen) shown?.scrollIntoView({ block: 'nearest' });
  }, [isOpen, needsAttention]);

  return (
    <li ref={row} class={`slot ${isOpen ? 'open' : ''}`} data-status={status}>
      <div class="row">
        <button type="button" class="head row grow" aria-expanded={isOpen} onClick={onToggle}>
          <Icon name="chevron" />
          <strong class="clip">{name}</strong>
          <span class="value grow clip" dir="auto">
            {value}
          </span>
          {coverage && <span class="coverage note muted">{coverage}</span>}
          {status && <StatusBadge status={status} needsAttention={needsAttention} />}
        </button>
        {tools}
      </div>
      {isOpen && <div class="slot-body stack">{children}</div>}
    </li>
  );
}
