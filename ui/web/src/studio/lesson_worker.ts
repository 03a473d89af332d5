import type { Bytes, Command, Reply } from "../messages.ts";
import { pictureParcels } from "../picture_archive.ts";
import type { Session } from "../session.ts";
import { TaskWorker } from "../workers.ts";

interface OpenLesson {
  title: string;
  pictureSets: string[];
  /** The formulas that could not be typeset, and why. */
  unsetMaths: unknown[];
}

/** A worker that holds the open lesson as it is now. */
export class LessonWorker {
  #worker: TaskWorker;
  /** Rejects if the lesson cannot be used. */
  readonly lesson: Promise<OpenLesson>;

  constructor(session: Session) {
    this.#worker = new TaskWorker(session.wasm);
    this.lesson = this.#give(session);
  }

  async ask<T>(command: Command, bytes: Bytes = new Uint8Array()): Promise<Reply<T>> {
    await this.lesson;
    return this.#worker.ask<T>(command, bytes);
  }

  end(): void {
    this.#worker.end();
  }

  async #give(session: Session): Promise<OpenLesson> {
    const { json, bytes } = session.core.send<OpenLesson>({ do: "lessonForWorker" });
    const sets = Object.entries(session.content.pictures ?? {}).filter(([name]) => json.pictureSets.includes(name));
    for (const parcel of pictureParcels(Object.fromEntries(sets))) await this.#worker.ask(parcel.command, parcel.bytes);
    await this.#worker.ask({ do: "takeLesson" }, bytes);
    return json;
  }
}
