import type { JSX } from "preact";
import { commonStrings } from "../language/common-strings.ts";
import { formatPercent } from "../language/quantities.ts";
import { Button } from "./button.tsx";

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
      {cancel && <Button label={commonStrings().cancel} onClick={() => cancel.abort()} />}
      {progress === null ? (
        <progress key="unknown" aria-label={label} />
      ) : (
        <progress aria-label={label} value={progress} />
      )}
    </div>
  );
}
