import type { Session } from "./session.ts";
import type { PlatformReport, View } from "./views.ts";

/** The part of SCORM 1.2's interface that a lesson uses. Every value is a text. */
interface ScormApi {
  LMSInitialize(nothing: ""): string;
  LMSGetValue(name: string): string;
  LMSSetValue(name: string, value: string): string;
  LMSCommit(nothing: ""): string;
  LMSFinish(nothing: ""): string;
}

const pauseBeforeReport = 400;

/** A platform puts it in one of the windows around the lesson, or around the window that opened the lesson. */
function apiAround(start: Window | null): ScormApi | undefined {
  for (let each = start; each; each = each.parent === each ? null : each.parent) {
    try {
      if ("API" in each && each.API) return each.API as ScormApi;
    } catch {
      // That window belongs to another site.
    }
  }
  return undefined;
}

/** Tells a learning platform the student's progress and score, and resumes from what it has kept. */
export class LearningPlatform {
  #api = apiAround(window) ?? apiAround(window.top?.opener as Window | null);
  #session: Session | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #place = "";
  #reported = "";

  start(session: Session): void {
    const api = this.#api;
    if (!api || String(api.LMSInitialize("")) !== "true") {
      return session.say(
        "No learning platform was found, so your progress is not kept. Open the lesson from your course's site.",
        true,
      );
    }
    this.#session = session;
    session.ask({ do: "resumeRecord", text: api.LMSGetValue("cmi.suspend_data") });
    addEventListener("pagehide", () => {
      this.#report();
      this.#session = undefined;
      api.LMSFinish("");
    });
    document.addEventListener("visibilitychange", () => this.#report());
  }

  follow({ place }: View): void {
    if (place !== this.#place) this.#report();
    this.#place = place;
    this.#timer ??= setTimeout(() => this.#report(), pauseBeforeReport);
  }

  #report(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const [api, session] = [this.#api, this.#session];
    if (!api || !session) return;
    const { location, status, score, suspendData } = session.ask<PlatformReport>({ do: "platformReport" });
    if (suspendData === this.#reported) return;
    const scores = score === null ? {} : { "core.score.min": 0, "core.score.max": 100, "core.score.raw": score };
    const values = {
      "core.lesson_location": location,
      "core.lesson_status": status,
      "core.exit": "suspend",
      suspend_data: suspendData,
      ...scores,
    };
    const answers = Object.entries(values).map(([name, value]) => api.LMSSetValue(`cmi.${name}`, String(value)));
    if ([...answers, api.LMSCommit("")].every((answer) => String(answer) === "true")) {
      this.#reported = suspendData;
    } else if (this.#reported !== "refused") {
      this.#reported = "refused";
      session.say("The learning platform did not take your progress. Check your connection before you go on.", true);
    }
  }
}
