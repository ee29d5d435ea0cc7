export * from './button.tsx';
export * from './candidate.tsx';
export * from './icon.tsx';
export * from './inputs.tsx';
export * from './rule-editor.tsx';
export * from './status.tsx';
export * from './value.ts';
