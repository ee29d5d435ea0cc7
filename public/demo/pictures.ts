import type { Product, Shape } from './catalogue.ts';

const LINE = 'fill="none" stroke="#2b3438" stroke-width="5" stroke-linecap="round"';
const SHINE = 'fill="#fff" opacity=".28"';

const DRAWINGS: Record<Shape, string> = {
  lantern: `<path d="M76 62c0-44 48-44 48 0" ${LINE}/><path d="M82 72h36c14 22 14 48 2 68H80c-12-20-12-46 2-68" fill="#fff6d9"/>
    <path d="M100 96c12 16 11 30 0 32-11-2-12-16 0-32" fill="#f5a623"/><path d="M84 52h32l14 22H70zM72 138h56l8 26H64z"/>
    <path d="M72 74c-14 22-14 46 0 68m56-68c14 22 14 46 0 68" fill="none" stroke="currentColor" stroke-width="5"/>`,
  kettle: `<path d="M68 96c0-62 64-62 64 0" ${LINE}/><path d="M136 122l26-30 9 5-24 48zM72 88h56c18 18 24 46 22 76H50c-2-30 4-58 22-76"/>
    <rect x="90" y="76" width="20" height="12" rx="5" fill="#2b3438"/><path d="M76 102c-8 14-11 30-11 48h9c0-18 3-34 10-48z" ${SHINE}/>`,
  flask: `<rect x="74" y="62" width="52" height="102" rx="13"/><rect x="80" y="34" width="40" height="26" rx="6" fill="#2b3438"/>
    <rect x="82" y="76" width="8" height="74" rx="4" ${SHINE}/>`,
  mug: `<path d="M128 98c40-6 40 48 0 44" fill="none" stroke="currentColor" stroke-width="10"/><path d="M56 82h76v66q0 16-16 16H72q-16 0-16-16z"/>
    <path d="M55 82h78M82 64c-8-10 8-14 0-26m24 26c-8-10 8-14 0-26" ${LINE}/><rect x="66" y="96" width="8" height="52" rx="4" ${SHINE}/>`,
  pack: `<path d="M86 52c0-22 28-22 28 0" ${LINE}/><path d="M58 80q0-30 30-30h24q30 0 30 30v70q0 14-14 14H72q-14 0-14-14z"/>
    <rect x="74" y="118" width="52" height="34" rx="7" ${SHINE}/><path d="M58 80q0-30 30-30h24q30 0 30 30v14H58z" opacity=".2" fill="#000"/>
    <path d="M82 80v24m36-24v24" ${LINE}/>`,
};

export function pictureOf({ shape, colour }: Product): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-25 0 250 200" color="${colour}" fill="currentColor">
    <rect x="-25" width="250" height="200" fill="#fff"/><rect x="-25" width="250" height="200" opacity=".14"/>
    <ellipse cx="100" cy="165" rx="62" ry="7" opacity=".25"/>${DRAWINGS[shape]}</svg>`;
}
