import type { JSX } from "preact";
import type { IdRun } from "#core/drones/id-ranges.ts";
import { runsOf, textFromRun } from "#ui/language/id-ranges.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { defineStrings } from "#ui/language/strings.ts";
import { useSession } from "../session.ts";

const strings = defineStrings(
  { andMore: (count: string) => `and ${count} more` },
  { andMore: (count) => `另有 ${count} 架` },
);

interface Props {
  /** Ascending. */
  ids: readonly number[];
  mostRuns?: number;
  /** These drones were never heard, so there is nothing to open. */
  isInert?: boolean;
  onOpen?(): void;
}

/** Ids as ranges. A single one opens in the inspector, and a range in the fleet table. */
export function IdList({ ids, mostRuns = 12, isInert = false, onOpen }: Props): JSX.Element {
  const session = useSession();
  const runs = runsOf(ids).slice(0, mostRuns);
  const unlisted = ids.length - runs.reduce((sum, { first, last }) => sum + last - first + 1, 0);
  const open = (run: IdRun): void => {
    onOpen?.();
    if (run.first === run.last) session.selection.inspect(run.first);
    else session.selection.search(textFromRun(run));
  };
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
