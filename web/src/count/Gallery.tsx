// The solutions that were counted, a page at a time.

import type { VNode } from "preact";
import { useCallback, useState } from "preact/hooks";

import type { Diagram, Draft } from "../../generated/replies";
import { run } from "../engine/engine";
import { useJob } from "../hooks/useJob";
import { Button } from "../parts/Button";
import { Check, NumberField } from "../parts/fields";
import { JobStatus } from "../parts/JobStatus";
import { Picture } from "../puzzle/Picture";
import { grouped } from "../words";
import type { Tally } from "./shards";

const PAGE_LENGTH = 12;
/** Each page lists all the solutions before it again. More than these are not sorted either. */
const MOST_SHOWN = 120_000;

interface Props {
  draft: Draft;
  counted: Tally;
  diagram: Diagram;
}

export function Gallery({ draft, counted: { result }, diagram }: Props): VNode | null {
  const [page, setPage] = useState(1);
  const [wantsDistinct, setWantsDistinct] = useState(true);
  const distinct = wantsDistinct && result.distinct !== null;
  const total = (distinct ? result.distinct : result.total) ?? "0";
  const sorted = Number(result.total) <= MOST_SHOWN;
  const pages = Math.ceil(Math.min(Number(total), MOST_SHOWN) / PAGE_LENGTH);

  const list = useCallback(
    async (signal: AbortSignal) => {
      const skip = (page - 1) * PAGE_LENGTH;
      const own = { distinct, sorted, limit: skip + PAGE_LENGTH };
      return { skip, ...(await run("list", draft, own, { signal, skip })) };
    },
    [draft, distinct, sorted, page],
  );
  const job = useJob(pages > 0 ? list : null);
  if (pages === 0) {
    return null;
  }

  const { skip = 0, listed = [] } = job.latest ?? {};
  const looks = (cell: number): string => (draft.cells[cell] ? "clue" : "");
  return (
    <div class="below stack">
      <h2>The solutions{sorted && ", in order"}</h2>
      <div class="buttons">
        <Button isOff={page === 1} onClick={() => setPage(page - 1)}>
          Previous
        </Button>
        <NumberField
          label={`Page, of ${grouped(pages)}`}
          value={page}
          least={1}
          most={pages}
          onChange={(page) => setPage(page ?? 1)}
        />
        <Button isOff={page === pages} onClick={() => setPage(page + 1)}>
          Next
        </Button>
        {result.distinct !== null && (
          <Check
            label="Leave out rotations and reflections"
            value={wantsDistinct}
            onChange={(wanted) => {
              setWantsDistinct(wanted);
              setPage(1);
            }}
          />
        )}
      </div>
      <ol class="gallery" style={{ "--width": diagram.width }}>
        {listed.map((grid, index) => (
          <li key={index}>
            <Picture diagram={diagram} cells={grid} looks={looks} />
            <span class="quiet">No. {grouped(skip + index + 1)}</span>
          </li>
        ))}
      </ol>
      <JobStatus job={job} activity="Listing" />
      {Number(total) > MOST_SHOWN && (
        <p class="quiet">These are the first {grouped(MOST_SHOWN)}.</p>
      )}
    </div>
  );
}
