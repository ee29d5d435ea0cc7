import { expect, type Page } from '@playwright/test';
import type { Saved } from '../../src/extension/protocol/index.ts';
import { expectNoViolations } from './axe.ts';
import type { Driver, Tab } from './driver.ts';
import { until } from './until.ts';
import { BUTTON, type View } from './view.ts';

/** The panel as its user meets it, over a page or in the viewer. */
export class Panel {
  constructor(
    readonly limpet: Driver,
    readonly tab: Tab,
    readonly view: View = tab.inside,
  ) {}

  static async open(limpet: Driver, where: string | Tab, saved?: Saved): Promise<Panel> {
    const tab = typeof where === 'string' ? await limpet.open(where) : where;
    await tab.activate();
    await tab.ask('openPanel', { saved });
    await tab.inside.find('.shield');
    await tab.panel.ready();
    return tab.panel;
  }

  /** Waits for the panel and any suggestion, which moves the controls below it when it comes. */
  async ready(): Promise<void> {
    await this.view.find('.panel');
    await this.view.gone('.body[aria-busy=true]');
  }

  /** Clicks a value on the page, and waits for the slot that shows it. */
  async label(css: string, value: string, nth?: number): Promise<void> {
    await this.tab.click(css, undefined, nth);
    await this.view.find('.slot.open .value', value);
  }

  /** Clicks a value on the page, and waits for one more slot. Gives it a name, if there is one. */
  async add(css: string, name?: string): Promise<void> {
    const slots = (await this.view.all('.panel .slot')).length;
    await this.tab.click(css);
    await this.view.find('.panel .slot', undefined, slots);
    if (name) await this.rename(name);
  }

  /** Drags over the first place where the words stand in an element's own text. */
  async drag(css: string, words: string): Promise<void> {
    const centre = await this.tab.find(css, words);
    const { from, to, y } = await this.tab.evaluate(
      (css, words) => {
        const root = document.querySelector('iframe')?.contentDocument ?? document;
        const element = [...root.querySelectorAll(css)].find((each) => each.textContent?.includes(words)) as Element;
        const text = [...element.childNodes].find((node) => node.nodeValue?.includes(words)) as Text;
        const range = root.createRange();
        range.setStart(text, text.data.indexOf(words));
        range.setEnd(text, text.data.indexOf(words) + words.length);
        const [part, whole] = [range.getBoundingClientRect(), element.getBoundingClientRect()];
        const middle = whole.left + whole.width / 2;
        return {
          from: part.left - middle,
          to: part.right - middle,
          y: (part.top + part.bottom - whole.top - whole.bottom) / 2,
        };
      },
      css,
      words,
    );
    const { mouse } = this.tab.raw;
    await mouse.move(centre.x + from + 1, centre.y + y);
    await mouse.down();
    await mouse.move(centre.x + to - 1, centre.y + y, { steps: 4 });
    await mouse.up();
    await this.view.find('.slot.open .value', words);
  }

  async type(field: string, text: string): Promise<void> {
    await this.view.fill(`[data-field="${field}"]`, text);
    await this.view.press('Enter');
  }

  async rename(name: string): Promise<void> {
    await this.type('Name', name);
    await this.view.find('.slot.open .head strong', name);
  }

  /** Chooses from a list by typing the start of the option, as a keyboard user does. */
  async choose(field: string, option: string): Promise<void> {
    await this.view.find(`select[aria-label="${field}"]`);
    await this.view.click('.panel h1');
    await this.view.focus(`select[aria-label="${field}"]`);
    await this.tab.raw.keyboard.type(option);
  }

  values = (): Promise<string[]> => this.view.texts('.slot .value');

  /** The preview's rows, with their cells joined by spaces. */
  rows = (): Promise<string[]> => this.view.texts('.preview tbody tr');

  async save(): Promise<Saved> {
    // The page may have a Save button of its own.
    await this.view.click(`.panel ${BUTTON}`, 'Save');
    await this.view.find('button', 'Keep labelling');
    const { wrappers } = await this.limpet.ask('wrappers', {});
    return wrappers.at(-1) as Saved;
  }

  async saveAndClose(): Promise<void> {
    await this.save();
    await this.view.click('.panel button', 'Close');
    await this.view.gone('.panel');
  }

  /** Waits until an outline of this kind lies on an element of the page. */
  async expectOutline(kind: string, css: string, nth = 0): Promise<void> {
    const isOutlined = async (): Promise<boolean> => {
      const [target, marks] = [(await this.tab.all(css))[nth], await this.view.all(`[data-mark=${kind}]`)];
      return marks.some(({ x, y }) => target && Math.hypot(x - target.x, y - target.y) < 2);
    };
    await until(isOutlined, `a ${kind} outline lies on ${css}`);
  }

  async expectNoViolations(): Promise<void> {
    const frames = (this.tab.raw as Page).frames().slice(1);
    const titles = await Promise.all(frames.map((frame) => frame.title()));
    expect(titles).toContain('Limpet');
    await expectNoViolations(this.tab, frames[titles.indexOf('Limpet')]);
  }
}
