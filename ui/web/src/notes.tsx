import { render, type VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Caption } from "./caption.tsx";
import type { SpeakerNotes as Notes, View } from "./views.ts";
import { SessionContext, useSession } from "./session.ts";

/** Fills a window of the speaker's own with the step's notes, the next step and a clock. It shows nothing here. */
export function SpeakerNotes({ view, screen, onClose }: { view: View; screen: Window; onClose: () => void }): VNode {
  const session = useSession();
  const [start] = useState(Date.now());
  const [now, setNow] = useState(start);
  useEffect(() => {
    const own = screen.document;
    own.title = "Speaker notes";
    own.head.append(...[...document.querySelectorAll("head > style")].map((style) => style.cloneNode(true)));
    own.onkeydown = ({ key }) => {
      if (/^(Page|Arrow)/.test(key)) session.send({ do: "key", name: /Down|Right/.test(key) ? "PgDown" : "PgUp" });
    };
    const timer = setInterval(() => (screen.closed ? onClose() : setNow(Date.now())), 1000);
    return () => clearInterval(timer);
  }, [screen]);
  useEffect(() => {
    if (screen.closed) return;
    const { notes, next } = session.ask<Notes>({ do: "notes" });
    screen.document.documentElement.style.cssText = document.documentElement.style.cssText;
    render(
      <SessionContext value={session}>
        <main class="notes">
          <div class="row">
            <h1>{view.step ? `Step ${view.step.index + 1} of ${view.step.count}` : "No lesson is open"}</h1>
            {new Date(now - start).toISOString().slice(12, 19)} so far, at {new Date(now).toTimeString().slice(0, 5)}
          </div>
          <Caption words={notes} />
          <p class="heading">Next</p>
          <Caption class="note" words={next} />
        </main>
      </SessionContext>,
      screen.document.body,
    );
  });
  return <></>;
}
