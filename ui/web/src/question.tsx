import type { VNode } from "preact";
import { Caption } from "./caption.tsx";
import { CommandButton } from "./commands.tsx";
import { Form } from "./forms.tsx";
import type { QuestionView } from "./views.ts";
import { useSession } from "./session.ts";
import { useShownText } from "./widgets.tsx";

/** Where the open question is answered, in whichever way its kind asks. */
export function QuestionBar({ question }: { question: QuestionView }): VNode {
  const session = useSession();
  const { kind, chosen, buttons } = question;
  const typed = useShownText<HTMLInputElement & HTMLTextAreaElement>(question.typed);
  const answer = (value: string | number): void => void session.send({ do: "answer", answer: value });
  const field = {
    "aria-label": "Your answer",
    ref: typed,
    onInput: (event: Event) => answer((event.currentTarget as HTMLInputElement).value),
  };
  return (
    <Form class="question" onSubmit={() => session.send({ do: "check" })}>
      {kind === "choice" && (
        <div class="choices" role="radiogroup" aria-label="Your answer">
          {question.choices.map((words, place) => {
            const number = question.choiceNumbers[place] ?? 0;
            return (
              <label class="check">
                <input
                  type="radio"
                  name="choice"
                  value={number}
                  checked={chosen === number}
                  onChange={() => answer(number)}
                />
                <Caption words={words} />
              </label>
            );
          })}
        </div>
      )}
      {kind === "number" && <input type="text" placeholder="A number" autocomplete="off" {...field} />}
      {kind === "text" && <textarea rows={3} maxLength={20000} {...field} />}
      {buttons.map((command) => (
        <CommandButton key={command.id} command={command} class={command.id === "check" ? "primary" : ""} />
      ))}
      <span class="note" role="status">
        {question.note}
      </span>
      {question.offersReveal && (
        <button type="button" class="push" onClick={() => session.run("reveal")}>
          Reveal
        </button>
      )}
    </Form>
  );
}
