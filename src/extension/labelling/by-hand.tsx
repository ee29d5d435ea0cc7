import { InputError } from '../../common/errors.ts';
import { allSlots, childWrapper } from '../../wrapper/index.ts';
import { askBackground, matchesUrl, type Saved } from '../protocol/index.ts';
import { Button } from '../ui/index.ts';
import { type Subject, titleOf } from './diagnosis.ts';
import { decide } from './frames/deciding.ts';
import { frameOfSlot, TOP } from './frames/parts.ts';
import { Pointer } from './frames/pointer.ts';
import type { FrameRouter } from './frames/router.ts';
import { closedFrame, failure, type Message } from './message.ts';
import { Dock, Hints, MessageBar } from './panel/dock.tsx';
import { mount } from './panel/mount.tsx';
import { createQueue } from './queue.ts';
import { layerOf } from './screen/layer.ts';

/** Takes the user's next click as a slot's value, or as a record when there is no slot, and saves the repair. */
export function pickByHand(
  router: FrameRouter,
  { id, revision, wrapper }: Saved,
  { slot, child }: Subject,
  stop: AbortController,
) {
  const pointer = new Pointer(router);
  const title = titleOf({ slot, child });
  const what = slot === undefined ? `one record of ${child ? `“${child}”` : 'the list'}` : `the value of “${title}”`;
  let message: Message = { tone: 'info', text: `Click ${what}. If this page has none, cancel.` };
  let isDone = false;

  async function repair(): Promise<Message> {
    const slots = allSlots(child ? childWrapper(wrapper, child) : wrapper);
    const attribute = slots.find(({ name }) => name === slot)?.locators[0]?.attribute;
    const taken = await pointer.take(attribute, true);
    if (!taken) return message;
    if ('closedFrame' in taken) return closedFrame(taken.closedFrame);
    const frame = frameOfSlot(wrapper, child ?? slot);
    if (taken.frameUrl ? !matchesUrl([frame], taken.frameUrl) : frame !== TOP) {
      throw new InputError(`That is in another frame than ${what} was. Label it anew in the panel.`);
    }
    const repaired = await decide(router, 'accept', wrapper, [
      { child, slot, path: taken.picked.xpath, attribute: taken.picked.attribute },
    ]);
    const note = `Picked ${title} by hand`;
    const { notice } = await askBackground('save', { wrapper: repaired, base: { id, revision }, note });
    isDone = true;
    return notice
      ? { tone: 'warn', text: notice }
      : { tone: 'good', text: 'Repaired and saved. The popup can undo it.' };
  }

  const inTurn = createQueue();
  const pick = (): Promise<void> =>
    inTurn(async () => {
      if (!isDone) message = await repair().catch(failure);
      draw();
    });

  const close = (): void => stop.abort();
  // While the page is observed, the layer stays on top of it.
  router.scene.stage.onChange(() => {}, stop.signal);
  const draw = mount(layerOf(router.scene), stop.signal, () => (
    <Dock
      pointer={isDone ? undefined : pointer}
      onPick={pick}
      onEscape={close}
      onClose={close}
      fades={message.tone === 'good'}
    >
      <div class="body stack">
        <MessageBar message={message} />
        {!isDone && <Hints />}
        {!isDone && <Button onClick={close}>Cancel</Button>}
      </div>
    </Dock>
  ));
}
