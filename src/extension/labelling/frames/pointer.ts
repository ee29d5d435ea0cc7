import type { Picked } from '../draft/draft.ts';
import { createQueue } from '../queue.ts';
import type { Direction } from '../screen/cursor.ts';
import type { Point } from '../screen/geometry.ts';
import { layerOf } from '../screen/layer.ts';
import type { Ask } from './ask.ts';
import type { Frame } from './finding.ts';
import type { Pointed } from './messages.ts';
import type { FrameRouter } from './router.ts';

/** A click's result: what was picked and in which frame, or the address of a frame that Limpet may not read. */
type Taken = { picked: Picked; frameUrl?: string } | { closedFrame: string };

/** Passes the user's gestures to the labeller of whichever document lies under the pointer. */
export class Pointer {
  readonly #router: FrameRouter;
  #frame?: Frame;
  #pointed?: Pointed;
  /** Gestures keep their order, though a frame answers late. */
  readonly #queue = createQueue();
  /** A move that still waits for its turn, which a newer one can take over. */
  #latest?: { point?: Point; from?: Point };

  constructor(router: FrameRouter) {
    this.#router = router;
  }

  /** Whether the layer covers the whole window, so that nothing under it has a claim to the focus. */
  get coversAll(): boolean {
    return !layerOf(this.#router.scene).top;
  }

  get #ask(): Ask {
    return this.#frame?.ask ?? this.#router.top;
  }

  #inTurn<Result>(gesture: () => Promise<Result>): Promise<Result> {
    this.#latest = undefined;
    return this.#queue(() =>
      gesture().catch((error) => {
        // A frame that fails to answer has gone or has loaded another page.
        this.#frame = undefined;
        this.#router.forgetFrames();
        throw error;
      }),
    );
  }

  /** With no point the cursor leaves, and with `from` it selects text. */
  move(point?: Point, from?: Point): void {
    if (this.#latest) return void Object.assign(this.#latest, { point, from });
    const move = { point, from };
    void this.#inTurn(() => {
      if (this.#latest === move) this.#latest = undefined;
      return this.#moveTo(move.point, move.from);
    }).catch(() => {});
    this.#latest = move;
  }

  async #moveTo(point?: Point, from?: Point): Promise<void> {
    const before = this.#frame;
    [this.#frame, this.#pointed] = [undefined, undefined];
    let [ask, inner] = [this.#router.top, { point, from }];
    for (;;) {
      this.#pointed = await ask('point', inner);
      const { frame } = this.#pointed ?? {};
      const found = frame && (await this.#router.frames()).find(({ place }) => place === frame.place);
      if (!frame || !found || found === this.#frame) break;
      const into = (at?: Point) =>
        at && { x: frame.origin.x + at.x * frame.unit.x, y: frame.origin.y + at.y * frame.unit.y };
      await ask('point', {});
      [this.#frame, ask, inner] = [found, found.ask, { point: into(inner.point), from: into(inner.from) }];
    }
    if (before && before.place !== this.#frame?.place) await before.ask('point', {});
  }

  step(direction: Direction): Promise<Pointed | undefined> {
    return this.#inTurn(async () => {
      this.#pointed = await this.#ask('step', { direction });
      const pointed = this.#pointed;
      const frame = (await (pointed?.frame && this.#router.frames()))?.find(
        ({ place }) => place === pointed?.frame?.place,
      );
      if (frame && direction === 'child') {
        await this.#ask('point', {});
        this.#frame = frame;
        this.#pointed = await frame.ask('step', { direction });
      }
      return this.#pointed;
    });
  }

  scroll(by: Point): Promise<unknown> {
    return this.#inTurn(async () => (await this.#ask('scroll', { by })) || this.#router.top('scroll', { by }));
  }

  /** `attribute` is the one that the slot took before, which is preferred if it is there. */
  take(attribute: string | undefined, isRepair = false): Promise<Taken | undefined> {
    return this.#inTurn(async () => {
      const frame = this.#pointed?.frame;
      if (frame) {
        this.#router.forgetFrames();
        return { closedFrame: frame.url };
      }
      const picked = await this.#ask('take', { attribute, isRepair });
      return picked && { picked, frameUrl: this.#frame?.url };
    });
  }
}
