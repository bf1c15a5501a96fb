import "./kiosk.css";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useSession } from "#session/session.ts";
import { defineStrings } from "#ui/language/strings.ts";
import { ModeBanner } from "../status/mode-banner.tsx";
import { Notice } from "../status/notice.tsx";

const HOLD_MS = 2000;
const HINT_MS = 3000;

const strings = defineStrings(
  { wayOut: "To leave the kiosk, press Esc or hold a finger here for 2 s." },
  { wayOut: "按 Esc 或长按屏幕 2 秒即可退出展示模式。" },
);

/**
 * Replaces the console. It swallows every touch and key, so that a passer-by cannot move the camera or stop the show.
 */
export function KioskScreen(): JSX.Element {
  const { layout } = useSession();
  const [isHeld, setHeld] = useState(false);
  const [touchedAtMs, setTouchedAtMs] = useState<number>();
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      event.stopImmediatePropagation();
      if (event.key === "Escape") layout.setKiosk(false);
      else setTouchedAtMs(event.timeStamp);
    };
    addEventListener("keydown", onKeyDown, { capture: true });
    return () => removeEventListener("keydown", onKeyDown, { capture: true });
  }, [layout]);
  useDelay(isHeld || undefined, HOLD_MS, () => layout.setKiosk(false));
  useDelay(touchedAtMs, HINT_MS, () => setTouchedAtMs(undefined));
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: Esc does the same by keyboard.
    <div
      class="console kiosk"
      onPointerDown={(event) => {
        setHeld(true);
        setTouchedAtMs(event.timeStamp);
      }}
      onPointerUp={() => setHeld(false)}
      onPointerLeave={() => setHeld(false)}
      onContextMenu={(event) => event.preventDefault()}
    >
      <ModeBanner isKiosk />
      <Notice />
      {touchedAtMs !== undefined && <p class="strip surface">{strings().wayOut}</p>}
    </div>
  );
}

/** Runs `then` once `cause` has stayed the same, and defined, for that long. */
function useDelay(cause: unknown, delayMs: number, then: () => void): void {
  useEffect(() => {
    if (cause === undefined) return undefined;
    const timer = setTimeout(then, delayMs);
    return () => clearTimeout(timer);
  }, [cause, delayMs]);
}
