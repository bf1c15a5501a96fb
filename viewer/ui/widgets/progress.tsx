import type { JSX } from "preact";
import { commonStrings } from "../language/common-strings.ts";
import { formatPercent } from "../language/quantities.ts";

interface Props {
  label: string;
  /** From 0 to 1; null if unknown. */
  progress: number | null;
  cancel?: AbortController | undefined;
}

export function Progress({ label, progress, cancel }: Props): JSX.Element {
  return (
    <div class="job">
      <span>
        {label} {progress !== null && formatPercent(progress * 100)}
      </span>
      {cancel && (
        <button type="button" onClick={() => cancel.abort()}>
          {commonStrings().cancel}
        </button>
      )}
      {progress === null ? (
        <progress key="unknown" aria-label={label} />
      ) : (
        <progress aria-label={label} value={progress} />
      )}
    </div>
  );
}
