export { createController } from './controller.ts';
export { Desk } from './frames/desk.ts';
export { createInspector, INSPECTOR_MESSAGES } from './frames/inspector.ts';
export type { Scene } from './scene.ts';
export { Layer } from './screen/layer.ts';
export { inSlices, type Stage } from './stage.ts';
