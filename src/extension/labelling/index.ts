export { Desk } from './bench/desk.ts';
export { createInspector, INSPECTOR_MESSAGES } from './bench/inspector.ts';
export { isBusy } from './busy.ts';
export { createController } from './controller.ts';
export type { Scene } from './scene.ts';
export { Layer } from './screen/layer.ts';
export { inSlices, type Stage } from './stage.ts';
