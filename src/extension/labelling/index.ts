export { createController } from './controller.ts';
export { createInspector, INSPECTOR_MESSAGES } from './frames/inspector.ts';
export { FrameRouter } from './frames/router.ts';
export type { Scene } from './scene.ts';
export { Layer } from './screen/layer.ts';
export { inSlices, type Stage } from './stage.ts';
