const PATHS = {
  check: 'M3 8.5l3.2 3.2L13 4.8',
  close: 'M4 4l8 8M12 4l-8 8',
  plus: 'M8 3v10M3 8h10',
  swap: 'M2.5 5.5h10l-2.5-3M13.5 10.5h-10l2.5 3',
  question: 'M5.3 5.5a2.7 2.7 0 1 1 4.2 2.2C8.5 8.4 8 8.8 8 10M8 13v.1',
  alert: 'M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1',
  info: 'M8 1.5a6.5 6.5 0 1 0 .01 0M8 7.5V11M8 5v.1',
  pick: 'M3 2.5l10 4.5-4.3 1.7L7 13z',
  pin: 'M5.5 2h5l-.5 4.5 2.5 3h-9l2.5-3zM8 9.5V14',
  edit: 'M2.5 13.5l.7-3.2L11 2.5 13.5 5l-7.8 7.8z',
  undo: 'M5.5 3l-3 3 3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H7',
  copy: 'M5.5 5.5h8v8h-8zM2.5 10.5v-8h8',
  download: 'M8 2v8M4.5 7L8 10.5 11.5 7M2.5 13.5h11',
  upload: 'M8 10.5v-8M4.5 5.5L8 2l3.5 3.5M2.5 13.5h11',
  trash: 'M2.5 4h11M6 2h4M4 4l.5 10h7L12 4',
  library: 'M3 2.5v11M6.5 2.5v11M9.5 3l3.5 10.5',
  file: 'M3.5 2h6l3 3v9h-9zM9 2v3.5h3.5',
  chevron: 'M4.5 6.5L8 10l3.5-3.5',
  dash: 'M4 8h8',
  pause: 'M5.5 3v10M10.5 3v10',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" data-icon={name} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

/** The shell of the toolbar icon. */
export function Logo({ size = 22 }: { size?: number }) {
  return (
    <svg width={size} height={size} viewBox="0 0 32 32" aria-hidden="true">
      <rect width="32" height="32" rx="7" fill="#0a6c74" />
      <path d="M16 7c3 0 9 10 11.5 15Q16 27 4.5 22C7 17 13 7 16 7" fill="#fff" />
      <path d="M16 11v14M14.5 11L10 24M17.5 11L22 24" stroke="#0a6c74" stroke-width="1.5" stroke-linecap="round" />
    </svg>
  );
}
