// The engine's messages, with their advice as buttons in the page's own words.

import type { VNode } from "preact";

import type { Advice, Message, Setting } from "../../generated/replies";
import { capitalised, sentence } from "../words";
import { Button } from "./Button";

/** The label of the field for each option. */
const FIELDS: Record<string, string> = {
  values: "Numbers to use",
  sum: "Each line adds up to",
  product: "Each line multiplies to",
  rule: "Your own rules",
  kind: "Kinds of square",
  "row-sums": "Row totals",
  "column-sums": "Column totals",
  count: "Puzzles",
};

/** What it does to take a setting, if the page has that setting. */
function action({ name, value }: Setting): string | undefined {
  const actions: Record<string, string> = {
    values: value === "any" ? "allow any numbers" : `use the numbers ${value ?? ""}`,
    repeats: "allow repeats",
    blank: `leave “${value ?? ""}” empty`,
    "decimal-comma": "read commas as decimal marks",
    "input-format": `read it as ${value ?? ""}`,
    shape: `read it as a ${value ?? ""}`,
    lines: `read lines ${value ?? ""}`,
    columns: `read columns ${value ?? ""}`,
    totals: "read the margins as totals",
    kind: `take the kind as ${value ?? ""}`,
  };
  return actions[name];
}

/** What the user must do by hand, where the setting has no value that the page could give it. */
function task({ name, value }: Setting): string | undefined {
  const tasks: Record<string, string | undefined> = {
    values: value === null ? "fill in “Numbers to use”" : undefined,
    sum: "fill in “Each line adds up to”",
    product: "fill in “Each line multiplies to”",
    "row-sums": "fill in “Row totals”",
    sheet: "copy its cells, and paste them here",
    encoding: "save the file as UTF-8, or paste its text",
  };
  return tasks[name];
}

type Take = (settings: Setting[]) => void;

function Way({ advice, onAdvice }: { advice: Advice; onAdvice?: Take }): VNode | null {
  const purpose = capitalised(advice.purpose);
  const byHand = advice.settings.map(task).find(Boolean);
  if (byHand) {
    return (
      <p>
        {purpose}, {byHand}.
      </p>
    );
  }
  const actions = advice.settings.map(action);
  if (!onAdvice || advice.job || !actions.every(Boolean)) {
    return null;
  }
  return (
    <Button onClick={() => onAdvice(advice.settings)}>
      {purpose}, {actions.join(" and ")}
    </Button>
  );
}

interface Props {
  message: Message;
  isFault?: boolean;
  /** Where it is or what it is, such as "Row 1, column 2". */
  heading?: string;
  onAdvice?: Take;
}

export function Notice({ message, isFault, heading, onAdvice }: Props): VNode {
  const [line, excerpt] = message.line ?? [];
  const text = message.text.replaceAll(/`([^`]*)`/g, "“$1”");
  const lead = heading ?? (line ? `Line ${line}` : FIELDS[message.field ?? ""]);
  return (
    <div class={isFault ? "notice fault" : "notice"} role={isFault ? "alert" : "note"}>
      <p>
        {lead && <strong>{lead}: </strong>}
        {lead ? `${text}.` : sentence(text)}
      </p>
      {excerpt && <pre aria-hidden>{excerpt}</pre>}
      {message.advice.map((advice, index) => (
        <Way key={index} advice={advice} onAdvice={onAdvice} />
      ))}
    </div>
  );
}

export function Notes({ notes = [], onAdvice }: { notes?: Message[]; onAdvice?: Take }): VNode {
  return (
    <>
      {notes.map((note) => (
        <Notice key={note.text} message={note} onAdvice={onAdvice} />
      ))}
    </>
  );
}
