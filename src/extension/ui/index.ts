export * from './button.tsx';
export * from './candidate.tsx';
export * from './fields.tsx';
export * from './icon.tsx';
export * from './rules.tsx';
export * from './status.tsx';
export * from './value.ts';
