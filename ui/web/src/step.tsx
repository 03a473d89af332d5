import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Caption } from "./caption.tsx";
import { Equation } from "./equation.tsx";
import type { Step } from "./messages.ts";
import { useSession } from "./session.ts";
import { useWindowEvent } from "./widgets.tsx";

function QuestionBar({ step }: { step: Step }): VNode {
  const session = useSession();
  return (
    <div class="question">
      {step.sketchHint && (
        <>
          {Object.entries({ mean: "Mean", band: "Band" }).map(([name, label]) => (
            <button
              key={name}
              class="push"
              aria-pressed={step.pen === name}
              onClick={() => session.send({ do: "pen", name })}
            >
              {label}
            </button>
          ))}
          <button class="push" onClick={() => session.send({ do: "clearSketch" })}>
            Clear
          </button>
        </>
      )}
      <span class="note">{step.sketchHint}</span>
      <button class="push primary" onClick={() => session.send({ do: "forward" })}>
        Reveal
      </button>
    </div>
  );
}

/** A step's words and formula. They never give back room, so that a figure that changes length cannot move the plots. */
export function StepText({ step }: { step: Step }): VNode {
  const text = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => text.current?.style.setProperty("min-height", `${text.current.offsetHeight}px`));
  useWindowEvent("resize", () => text.current?.style.removeProperty("min-height"));
  return (
    <>
      <div ref={text} class="step">
        <Caption words={step.words} />
        {step.formula && <Equation formula={step.formula} />}
      </div>
      {step.asking && <QuestionBar step={step} />}
    </>
  );
}
