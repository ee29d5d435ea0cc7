export { createBench } from './bench/bench.ts';
export { Desk } from './bench/desk.ts';
export { BENCH_MESSAGES } from './bench/messages.ts';
export { createController } from './controller.tsx';
export { Layer } from './screen/layer.ts';
export { inSlices, type Stage } from './stage.ts';
