export * from './button.tsx';
export * from './candidate.tsx';
export * from './icon.tsx';
export * from './status.tsx';
