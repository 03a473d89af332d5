import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { download } from "./files.ts";
import { TextToCopy } from "./forms.tsx";
import { isFramed } from "./frame.ts";
import type { Homework } from "./views.ts";
import { messageOf } from "./packing.ts";
import { useSession } from "./session.ts";
import { Tool, useShownText } from "./widgets.tsx";

interface HandIn {
  name: string;
  text: string;
  answered: string;
  revision: number;
}

function StudentField({
  label,
  text,
  ...rest
}: {
  label: string;
  text: string;
  command: string;
  placeholder: string;
  disabled?: boolean;
}): VNode {
  const session = useSession();
  const field = useShownText<HTMLInputElement>(text);
  return (
    <input
      ref={field}
      type="text"
      aria-label={label}
      placeholder={rest.placeholder}
      disabled={rest.disabled}
      maxLength={100}
      autocomplete="off"
      onChange={({ currentTarget }) => session.send({ do: rest.command, text: currentTarget.value })}
    />
  );
}

/** A frame is never told whether its host allowed the download. */
const outcomeOf = ({ name, answered }: HandIn): string =>
  isFramed()
    ? `If ${name} was downloaded, send that file to your teacher. If it was not, send the text below. It has ${answered}.`
    : `Saved ${name}, with ${answered}. Send that file to your teacher, or else the text below.`;

/** The student's name and ID, and "Hand in". */
export function HomeworkBar({ homework }: { homework: Homework }): VNode {
  const session = useSession();
  const [handedIn, setHandedIn] = useState<HandIn>();
  const { student, studentId, nameQuestion, answered, revision } = homework;
  // The text goes once it is older than the answers.
  useEffect(() => setHandedIn((last) => (last?.revision === revision ? last : undefined)), [revision]);
  const handIn = (): void => {
    try {
      const { json, bytes } = session.core.send<HandIn>({
        do: "handIn",
        time: new Date().toISOString(),
      });
      download(json.name, bytes);
      session.say("");
      setHandedIn(json);
    } catch (error) {
      session.say(messageOf(error), true);
    }
  };
  const confirmName = (label: string, isCorrection: boolean): VNode => (
    <button class="push" onClick={() => session.send({ do: "confirmName", on: isCorrection })}>
      {label}
    </button>
  );
  return (
    <div class="homework">
      <StudentField label="Your name" placeholder="Your name" text={student} command="student" />
      <StudentField
        label="Your student ID"
        placeholder="Student ID (optional)"
        text={studentId}
        command="studentId"
        disabled={nameQuestion !== ""}
      />
      <span class="note">
        {answered}
        {!session.keepsWork && ". This browser cannot keep your work: hand in before you leave."}
      </span>
      <button class="push" onClick={handIn}>
        Hand in
      </button>
      {nameQuestion && (
        <div class="below" role="alert">
          <p>{nameQuestion}</p>
          {confirmName("Yes, correct my name", true)}
          {confirmName("No, I am another student", false)}
        </div>
      )}
      {handedIn && (
        <div class="below">
          <p role="status">{outcomeOf(handedIn)}</p>
          <Tool icon="close" label="Close" onClick={() => setHandedIn(undefined)} />
          <TextToCopy label="Your answers as text" text={handedIn.text} />
        </div>
      )}
    </div>
  );
}
