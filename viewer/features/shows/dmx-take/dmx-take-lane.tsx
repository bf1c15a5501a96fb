import "./dmx-take.css";
import type { JSX } from "preact";
import { useSession } from "#session/session.ts";
import type { SlotProps } from "#session/slots/slots.tsx";
import { DMX_TAKE } from "#session/staging/dmx-take-part.ts";
import { stagingOf } from "#session/staging/staging.ts";
import { Button } from "#ui/widgets/button.tsx";
import { strings } from "./strings.ts";

/** A row of the ruler, with a band wherever the take has levels. */
export function DmxTakeLane({ widthPx, onWheel }: SlotProps["timelineLanes"]): JSX.Element | null {
  const session = useSession();
  const { timeAxis, layout } = session;
  const take = stagingOf(session).part(DMX_TAKE).value;
  if (!take) return null;
  const xOf = (timeS: number): number => Math.min(Math.max(timeAxis.xOf(timeS, widthPx), -1), widthPx);
  const bands = take.spans.map(({ fromS, toS }) => `M${xOf(fromS)} 7H${xOf(toS) + 1}v12H${xOf(fromS)}z`);
  const open = (): void => {
    layout.enter("design");
    layout.show("dmxTake");
  };
  return (
    <>
      <div class="dmx-take-name">
        <Button label={strings().lane} onClick={open} />
      </div>
      <div class="dmx-take-lane" onWheel={onWheel}>
        <svg role="img" aria-label={strings().lane}>
          <path d={bands.join("")} />
        </svg>
      </div>
    </>
  );
}
