import { createStore, del, get, update, values } from "idb-keyval";
import { encode, messageOf } from "../packing.ts";
import type { Session } from "../session.ts";
import type { DraftState } from "../views.ts";
import { draftText } from "./lesson_text.ts";

export interface StoredDraft {
  id: string;
  title: string;
  text: string;
  /** In milliseconds since 1970. */
  time: number;
  /** Rises with each change, in whichever tab. */
  version: number;
  isUnsaved: boolean;
  /** Whether it ever differed from the file or the lesson that it was opened from. */
  wasEdited: boolean;
}

export interface StorageState {
  words: string;
  isFault: boolean;
}

const pauseBeforeStoring = 200;
const tabKey = "draft";

const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Keeps the editor's lesson in the browser. Two tabs follow one draft, and if both change it, each keeps its own copy. */
export class Drafts {
  state: StorageState = { words: "", isFault: false };

  #session: Session;
  #store = createStore("credence-drafts", "drafts");
  /** What this tab last read or wrote of the editor's draft. */
  #known: StoredDraft | undefined;
  /** The draft as it was when it was last noticed. Undefined just after a stored one was opened. */
  #seen: DraftState | undefined;
  #isWaiting = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Reading and writing take turns. */
  #queue: Promise<unknown> = Promise.resolve();
  /** Whether the store has all that the editor has. */
  #isKept = true;
  #latestText = "";

  constructor(session: Session) {
    this.#session = session;
    addEventListener("focus", () => this.#followOtherTabs());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#storeNow() : this.#followOtherTabs()));
    addEventListener("beforeunload", (event) => {
      this.#storeNow();
      if (this.#seen?.isUnsaved && !this.#isKept) event.preventDefault();
    });
  }

  /** Opens this tab's draft, or else the one that was changed last. */
  async restore(): Promise<void> {
    try {
      const all = await this.list();
      const wanted = all.find(({ id }) => id === this.#session.tabStore.read(tabKey)) ?? all[0];
      if (wanted) this.#take(wanted);
    } catch (error) {
      this.#showFault(error);
    }
  }

  /** The newest first. */
  async list(): Promise<StoredDraft[]> {
    await this.#queue;
    return (await values<StoredDraft>(this.#store)).sort((a, b) => b.time - a.time);
  }

  isOpen({ id }: StoredDraft): boolean {
    return id === this.#known?.id;
  }

  async open({ id }: StoredDraft): Promise<void> {
    this.#storeNow();
    await this.#queue;
    if (!this.#isKept && this.#seen?.isUnsaved)
      throw new Error("Save the lesson in the editor first, since this browser cannot keep it.");
    const stored = await get<StoredDraft>(id, this.#store);
    if (!stored) throw new Error("That draft has been deleted in another tab.");
    if (!this.#take(stored)) return;
    this.#session.send({ do: "showEditor" });
    this.#session.send({ do: "selectStep", index: 0 });
  }

  remove({ id }: StoredDraft): Promise<void> {
    return del(id, this.#store);
  }

  /** Call it with each view. */
  notice(draft: DraftState): void {
    const before = this.#seen;
    this.#seen = draft;
    if (!before) return;
    if (draft.serial !== before.serial) this.#leave();
    else if (draft.revision === before.revision && draft.isUnsaved === before.isUnsaved) return;
    if (!draft.hasSteps) return;
    if (!this.state.isFault) this.state = { words: "Keeping the draft…", isFault: false };
    this.#isWaiting = true;
    this.#isKept = false;
    this.#timer ??= setTimeout(() => this.#storeNow(), pauseBeforeStoring);
  }

  /** A copy of a file that was only looked at is not worth keeping. */
  #leave(): void {
    this.#enqueue(async () => {
      const left = this.#known;
      this.#known = undefined;
      const stored = left && (await get<StoredDraft>(left.id, this.#store));
      if (stored && !stored.wasEdited) await this.remove(stored);
    });
  }

  #take(stored: StoredDraft): boolean {
    if (!this.#session.send({ do: "resumeDraft", name: stored.title, on: stored.isUnsaved }, encode(stored.text)))
      return false;
    this.#known = stored;
    this.#seen = undefined;
    this.#session.tabStore.write(tabKey, stored.id);
    this.#showKept();
    return true;
  }

  #followOtherTabs(): void {
    this.#enqueue(async () => {
      const known = this.#known;
      const stored = known && (await get<StoredDraft>(known.id, this.#store));

      if (stored && stored.version !== known.version && this.#isKept) this.#take(stored);
    });
  }

  #storeNow(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const draft = this.#seen;
    if (!this.#isWaiting || !draft) return;
    this.#isWaiting = false;
    if (!draft.hasSteps) return;
    try {
      const text = (this.#latestText = draftText(this.#session));
      this.#enqueue(() => this.#write(draft, text));
    } catch (error) {
      this.#showFault(error);
    }
  }

  async #write({ title, isUnsaved }: DraftState, text: string): Promise<void> {
    const known = this.#known;
    const wasEdited = isUnsaved || known?.wasEdited === true;
    const next = {
      id: known?.id ?? newId(),
      title,
      text,
      time: Date.now(),
      version: (known?.version ?? 0) + 1,
      isUnsaved,
      wasEdited,
    };
    const outcome = { clashes: false };
    const replaceUnlessNewer = (stored?: StoredDraft): StoredDraft => {
      outcome.clashes = stored !== undefined && stored.version !== known?.version;
      return stored && outcome.clashes ? stored : next;
    };
    await update(next.id, replaceUnlessNewer, this.#store);
    if (outcome.clashes) {
      next.id = newId();
      await update(next.id, () => next, this.#store);
      this.#session.say(
        "Another tab has changed this lesson too, so both versions are kept. “Open a draft…” lists them.",
      );
    }
    this.#known = next;
    this.#session.tabStore.write(tabKey, next.id);
    if (!this.#isWaiting && this.#latestText === text) this.#showKept();
  }

  #enqueue(work: () => Promise<void>): void {
    this.#queue = this.#queue.then(work).catch((error: unknown) => this.#showFault(error));
  }

  #showKept(): void {
    this.#isKept = true;
    this.state = { words: "The draft is kept in this browser.", isFault: false };
    this.#session.redraw();
  }

  #showFault(error: unknown): void {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    const cause = isFull ? "its storage is full" : messageOf(error).replace(/\.$/, "");
    this.state = {
      words: `This browser cannot keep your draft (${cause}). Save it as a file before you leave.`,
      isFault: true,
    };
    this.#session.redraw();
  }
}
