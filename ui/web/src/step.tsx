import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Caption } from "./caption.tsx";
import { Equation } from "./equation.tsx";
import type { Step } from "./views.ts";
import { QuestionBar } from "./question.tsx";
import { useSession } from "./session.ts";
import { useWindowEvent } from "./widgets.tsx";

/** A step's words and formula. They never give back room, so that a figure that changes length cannot move the plots. */
export function StepText({ step }: { step: Step }): VNode {
  const text = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!step.slide) text.current?.style.setProperty("min-height", `${text.current.offsetHeight}px`);
  });
  useWindowEvent("resize", () => text.current?.style.removeProperty("min-height"));
  return (
    <div class={`${step.slide ? "slide" : ""} ${step.isImageSlide ? "image-slide" : ""}`}>
      <div ref={text} class="step">
        <div class="stack">
          <Caption class="caption" words={step.words} />
          <Caption class="spacer" words={step.otherWords} />
        </div>
        {step.formula && <Equation formula={step.formula} />}
      </div>
      {step.question && <QuestionBar question={step.question} />}
      <div role="status">
        <Caption class="feedback" words={step.feedback} />
      </div>
    </div>
  );
}

/** The lines that are unfolded so far, each under its reason. */
export function Derivation({ step, presenting }: { step: Step; presenting: boolean }): VNode {
  const session = useSession();
  const end = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void end.current?.scrollIntoView({ block: "nearest" }), [step.why.length]);
  return (
    <section class={`derivation ${step.slide ? "slide" : ""}`} aria-label="Derivation" aria-live="polite" tabIndex={0}>
      {step.why.map(({ because, formula }, i) => (
        <div key={i}>
          <Caption class="note" words={because} />
          {formula && <Equation formula={formula} />}
        </div>
      ))}
      <div ref={end} class="row">
        {step.canUnfold && !presenting && (
          <button class="push" onClick={() => session.send({ do: "unfold", on: true })}>
            Next line
          </button>
        )}
        {!presenting && (
          <button class="push" onClick={() => session.send({ do: "unfold", on: false })}>
            Close
          </button>
        )}
      </div>
    </section>
  );
}
