import type { RefObject, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Caption } from "./caption.tsx";
import { Equation } from "./equation.tsx";
import type { Step } from "./views.ts";
import { QuestionBar } from "./question.tsx";
import { useSession } from "./session.ts";
import { useWindowEvent } from "./widgets.tsx";

/** Calls `react` whenever the element's content changes size, as it does when its maths arrives. */
function useResizes(
  element: RefObject<HTMLElement | null>,
  react: (element: HTMLElement) => void,
  inputs: unknown[],
): void {
  useLayoutEffect(() => {
    const { current } = element;
    if (!current) return;
    let frame = 0;
    // In the next frame, since an observer may not resize what it observes.
    const observer = new ResizeObserver(() => (frame = requestAnimationFrame(() => react(current))));
    for (const child of current.children) observer.observe(child);
    react(current);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(frame);
    };
  }, inputs);
}

/** A clicker cannot scroll, so a presented slide's type shrinks until all of it is in sight. */
function shrinkToFit(slide: HTMLElement): void {
  const room = slide.parentElement?.clientHeight ?? Infinity;
  for (let percent = 100; percent >= 50; percent -= 5) {
    slide.style.setProperty("--shrinkage", String(percent / 100));
    if (slide.offsetHeight <= room) return;
  }
}

/** A step's words and formula. They never give back room, so that a figure that changes length cannot move the plots. */
export function StepText({ step, presenting }: { step: Step; presenting: boolean }): VNode {
  const whole = useRef<HTMLDivElement>(null);
  useResizes(whole, (slide) => presenting && step.slide && !step.isImageSlide && shrinkToFit(slide), []);
  const text = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!step.slide) text.current?.style.setProperty("min-height", `${text.current.offsetHeight}px`);
  });
  useWindowEvent("resize", () => text.current?.style.removeProperty("min-height"));
  return (
    <div ref={whole} class={`${step.slide ? "slide" : ""} ${step.isImageSlide ? "image-slide" : ""}`}>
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
  const lines = useRef<HTMLElement>(null);
  useResizes(lines, ({ lastElementChild }) => lastElementChild?.scrollIntoView({ block: "nearest" }), [
    step.why.length,
  ]);
  return (
    <section
      ref={lines}
      class={`derivation ${step.slide ? "slide" : ""}`}
      aria-label="Derivation"
      aria-live="polite"
      tabIndex={0}
    >
      {step.why.map(({ because, formula }, i) => (
        <div key={i}>
          <Caption class="note" words={because} />
          {formula && <Equation formula={formula} />}
        </div>
      ))}
      <div class="row">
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
