import { slotNamesOf, withChoices } from '../../learn/suggest/choices.ts';
import type { Extraction } from '../../wrapper/index.ts';
import type { FrameRouter } from './frames/router.ts';
import type { Suggested, SuggestionPreview } from './frames/suggesting.ts';

/** What the user has changed in one suggestion, by the names that it came with. */
interface Choices {
  without: string[];
  renamed: [string, string][];
}

interface State {
  /** Absent until the page has been looked at. */
  all?: Suggested[];
  at: number;
  choices: Choices;
  /** What the suggestion read with all its slots, so that an unticked one still shows its value. */
  whole?: Extraction;
  preview?: SuggestionPreview;
  /** Why the choices are refused. */
  problem?: string;
}

const UNCHANGED: Choices = { without: [], renamed: [] };
/** A page that changes all the time is looked at no more often than this, until the user asks. */
const MOST_LOOKS = 4;

/** The wrappers that a panel with no slots offers. Nothing of them is the user's work until one is taken. */
export class Suggestions {
  state: State = { at: 0, choices: UNCHANGED };
  /** Ends when what is on show is what the user last chose. */
  settled: Promise<void> = Promise.resolve();
  isBusy = true;
  readonly #router: FrameRouter;
  readonly #onChange: () => void;
  #looks = 0;
  #turn = 0;

  constructor(router: FrameRouter, onChange: () => void) {
    this.#router = router;
    this.#onChange = onChange;
  }

  /** Does some work, whose result counts unless later work has begun. */
  #change(work: () => Promise<Partial<State> | undefined>): Promise<void> {
    const turn = ++this.#turn;
    this.isBusy = true;
    this.#onChange();
    this.settled = work()
      .catch((error: Error): Partial<State> => ({ all: this.state.all ?? [], problem: error.message }))
      .then((change) => {
        if (turn !== this.#turn) return;
        [this.state, this.isBusy] = [{ ...this.state, problem: undefined, ...change }, false];
        this.#onChange();
      });
    return this.settled;
  }

  async #shown(all: Suggested[], at: number, choices: Choices, scrolls = false): Promise<Partial<State>> {
    const given = all[at]?.draft;
    const draft = given && withChoices(given, choices.without, choices.renamed);
    const preview = await this.#router.top('showSuggestion', { draft, scrolls });
    return { all, at, choices, preview, ...(choices === UNCHANGED && { whole: preview?.extraction }) };
  }

  look = (): Promise<void> =>
    this.#change(async () => {
      this.#looks++;
      const all = await this.#router.top('suggest', {});
      return all && this.#shown(all, 0, UNCHANGED);
    });

  /** After the page has changed: looks again if it had nothing, or no longer has what is on show. */
  refresh = async (): Promise<void> => {
    if (this.isBusy || this.#looks >= MOST_LOOKS || (this.state.preview && this.state.problem)) return;
    if (this.state.preview) await this.#choose({});
    if (!this.state.preview || this.state.problem) await this.look();
  };

  /** Steps to another suggestion, and scrolls to it. */
  show = (at: number): Promise<void> => this.#change(() => this.#shown(this.state.all ?? [], at, UNCHANGED, true));

  #choose(change: Partial<Choices>): Promise<void> {
    const { all = [], at, choices: before } = this.state;
    const choices = { ...before, ...change };
    // A refused choice stays too, since its field still shows it. Nothing can be taken until it is put right.
    this.state = { ...this.state, choices };
    return this.#change(() => this.#shown(all, at, choices));
  }

  get names(): string[] {
    const suggested = this.state.all?.[this.state.at];
    return suggested ? slotNamesOf(suggested.draft) : [];
  }

  tick(name: string, isOn: boolean): Promise<void> {
    const others = this.state.choices.without.filter((each) => each !== name);
    return this.#choose({ without: isOn ? others : [...others, name] });
  }

  rename = (name: string, to: string): Promise<void> =>
    this.#choose({ renamed: [...new Map(this.state.choices.renamed).set(name, to || name)] });

  /** Ends any work, and takes the outlines away. */
  async stop(): Promise<void> {
    this.#turn++;
    await this.#router.top('showSuggestion', {});
  }
}
