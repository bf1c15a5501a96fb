import type { JSX } from "preact";
import { inspect } from "../inspector/selection.ts";
import { formatCount } from "../language/quantities.ts";
import { useStation } from "../station.ts";
import { showInFleet } from "./filter.ts";
import { type IdRun, runsOf, textFromRun } from "./id-runs.ts";
import { strings } from "./strings.ts";

interface Props {
  /** Ascending. */
  ids: readonly number[];
  mostRuns?: number;
  /** These drones were never heard, so there is nothing to open. */
  isInert?: boolean;
}

/** Ids as ranges. A single one opens in the inspector, and a range in the fleet table. */
export function IdList({ ids, mostRuns = 12, isInert = false }: Props): JSX.Element {
  const station = useStation();
  const runs = runsOf(ids).slice(0, mostRuns);
  const unlisted = ids.length - runs.reduce((sum, { first, last }) => sum + last - first + 1, 0);
  const open = (run: IdRun): void =>
    run.first === run.last ? inspect(station, run.first) : showInFleet(station, textFromRun(run));
  return (
    <div class="chips">
      {isInert ? (
        <span>{runs.map(textFromRun).join(", ")}</span>
      ) : (
        runs.map((run) => (
          <button key={run.first} type="button" class="raised" onClick={() => open(run)}>
            {textFromRun(run)}
          </button>
        ))
      )}
      {unlisted > 0 && <span class="hint">{strings().andMore(formatCount(unlisted))}</span>}
    </div>
  );
}
