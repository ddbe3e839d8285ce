import type { VNode } from "preact";

import type { Setting, Verdict } from "../../generated/replies";
import { Notice } from "../parts/Notice";
import { capitalised, grouped, plural } from "../words";
import type { Solutions } from "./useSolutions";

const VERDICTS: Record<Verdict["result"]["status"], string> = {
  unique: "The solution is unique.",
  multiple: "There are other solutions too.",
  infinite: "This is one of infinitely many solutions.",
  solved: "There may be other solutions.",
  none: "There is no solution.",
  stopped: "The search gave up. There may still be a solution.",
};

interface Props {
  verdict: Verdict;
  solutions: Solutions;
  onAdvice: (settings: Setting[]) => void;
}

export function VerdictText({ verdict, solutions, onAdvice }: Props): VNode {
  const { sum, product, marks, reason, assumed, inAnyNumbers, result } = verdict;
  const { index, total } = solutions;
  const isFirst = index <= 0 && total === undefined;
  const position = `Solution ${grouped(index + 1)}${total ? ` of ${grouped(total)}` : ""}.`;
  return (
    <div class="card">
      <p class="headline">{isFirst ? VERDICTS[result.status] : position}</p>
      {index === 0 && marks.length > 0 && <p class="marks">{[...new Set(marks)].join(", ")}</p>}
      {index === 0 && sum !== null && <p>The line sum is {sum}.</p>}
      {index === 0 && product !== null && <p>The product of each line is {product}.</p>}
      {index === 0 && result.optimal && (
        <p>No solution has a better one. The verdict is for those that have this one.</p>
      )}
      {assumed && <p>{assumed}</p>}
      {reason && <Notice message={reason} onAdvice={onAdvice} />}
      {inAnyNumbers && (
        <p>In any numbers there is exactly one. Row by row, it is {inAnyNumbers.join("; ")}.</p>
      )}
    </div>
  );
}

/** Each cell's formula: a square as a table, and any other shape as a list of its cells. */
export function GeneralSolution(props: { verdict: Verdict; names: string[] }): VNode | null {
  const { result, product, sumName } = props.verdict;
  if (result.free === undefined) {
    return null;
  }
  const rows = (result.general ?? []).map((row, cell) =>
    Array.isArray(row) ? row : [capitalised(props.names[cell] ?? ""), row],
  );
  return (
    <div class="stack">
      <p>
        In any numbers, the general solution has {plural(result.free, "free parameter")}
        {result.general || product !== null ? "." : ", and is too large to show."}
        {sumName && result.general && ` The line sum is ${sumName}.`}
      </p>
      <div class="scrolls" role="region" aria-label="The general solution" tabIndex={0}>
        <table class="formulas">
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>
                {row.map((formula, column) => (
                  <td key={column}>{formula}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
