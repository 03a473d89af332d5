import type { VNode } from "preact";
import { Caption } from "./caption.tsx";
import { Form } from "./forms.tsx";
import type { Command, Question } from "./messages.ts";
import { useSession } from "./session.ts";
import { useShownText } from "./widgets.tsx";

/** Where the open question is answered, in whichever way its kind asks. With `marked`, it is only kept. */
export function QuestionBar({ question, marked }: { question: Question; marked: boolean }): VNode {
  const session = useSession();
  const { kind, given, sketchHint } = question;
  const typed = useShownText<HTMLInputElement & HTMLTextAreaElement>(typeof given === "string" ? given : "");
  const answer = (value: string | number): void => void session.send({ do: "answer", answer: value });
  const field = {
    "aria-label": "Your answer",
    ref: typed,
    onInput: (event: Event) => answer((event.currentTarget as HTMLInputElement).value),
  };
  const button = (label: string, command: Command, more = {}): VNode => (
    <button type="button" class="push" onClick={() => session.send(command)} {...more}>
      {label}
    </button>
  );
  return (
    <Form class="question" onSubmit={() => session.send({ do: "check" })}>
      {kind === "choice" && (
        <div class="choices" role="radiogroup" aria-label="Your answer">
          {question.choices.map((words, i) => (
            <label class="check">
              <input type="radio" name="choice" checked={given === i + 1} onChange={() => answer(i + 1)} />
              <Caption words={words} />
            </label>
          ))}
        </div>
      )}
      {kind === "number" && <input type="text" placeholder="A number" autocomplete="off" {...field} />}
      {kind === "text" && <textarea rows={3} maxLength={20000} {...field} />}
      {sketchHint && (
        <>
          {button("Mean", { do: "pen", name: "mean" }, { "aria-pressed": question.pen === "mean" })}
          {button("Band", { do: "pen", name: "band" }, { "aria-pressed": question.pen === "band" })}
          {button("Clear", { do: "clearSketch" })}
        </>
      )}
      {!marked && kind !== "none" && kind !== "text" && <button class="push primary">Check</button>}
      {question.offersHint && button("Hint", { do: "hint" })}
      <span class="note" role="status">
        {sketchHint || question.note}
      </span>
      {!marked && button("Reveal", { do: "reveal" })}
    </Form>
  );
}
