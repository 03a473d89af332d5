import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Caption } from "./caption.tsx";
import { download } from "./files.ts";
import type { Question, Step } from "./messages.ts";
import { messageOf } from "./packing.ts";
import { useSession } from "./session.ts";

/** Where the open question is answered, in whichever way its kind asks. With `marked`, it is only kept. */
export function QuestionBar({ question, marked }: { question: Question; marked: boolean }): VNode {
  const session = useSession();
  const { kind, given, sketchHint } = question;
  const [typed] = useState(typeof given === "string" ? given : "");
  const answer = (value: string | number): void => void session.send({ do: "answer", answer: value });
  const field = {
    "aria-label": "Your answer",
    defaultValue: typed,
    onInput: (event: Event) => answer((event.currentTarget as HTMLInputElement).value),
  };
  const button = (label: string, command: string, more = {}): VNode => (
    <button
      type="button"
      class="push"
      onClick={() => session.send({ do: command, name: label.toLowerCase() })}
      {...more}
    >
      {label}
    </button>
  );
  const check = (event: SubmitEvent): void => {
    event.preventDefault();
    session.send({ do: "check" });
  };
  return (
    <form class="question" onSubmit={check}>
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
          {button("Mean", "pen", { "aria-pressed": question.pen === "mean" })}
          {button("Band", "pen", { "aria-pressed": question.pen === "band" })}
          {button("Clear", "clearSketch")}
        </>
      )}
      {!marked && kind !== "none" && kind !== "text" && <button class="push primary">Check</button>}
      {question.offersHint && button("Hint", "hint")}
      <span class="note" role="status">
        {sketchHint || (marked && given !== null && "Your answer is kept.")}
      </span>
      {!marked && button("Reveal", "reveal")}
    </form>
  );
}

export function HomeworkBar({ homework }: { homework: NonNullable<Step["homework"]> }): VNode {
  const session = useSession();
  const handIn = (): void => {
    try {
      const { json, bytes } = session.core.send<{ name: string }>({ do: "handIn" });
      download(json.name, bytes);
      session.say(`Saved ${json.name}, with ${homework.answered}. Send that file to your teacher.`);
    } catch (error) {
      session.say(messageOf(error), true);
    }
  };
  return (
    <div class="homework">
      <input
        key={homework.student === ""}
        type="text"
        aria-label="Your name"
        placeholder="Your name or number"
        maxLength={100}
        defaultValue={homework.student}
        onChange={(event) => session.send({ do: "student", name: event.currentTarget.value })}
      />
      <span class="note">
        {homework.answered}
        {!session.keepsWork && ". This browser cannot keep your work: hand in before you leave."}
      </span>
      <button class="push" onClick={handIn}>
        Hand in
      </button>
    </div>
  );
}
