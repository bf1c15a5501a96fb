import "./palette.css";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { perSession, useSession } from "#session/session.ts";
import { Icon } from "#ui/widgets/icon.tsx";
import { Palette } from "./palette.tsx";
import { strings } from "./strings.ts";

const SEARCH_ICON = "M9 3.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M13 13l4 4";

const isOpenOf = perSession(() => signal(false));

/** Not lazy: what is typed straight after its key would reach the console as shortcuts. */
export const palette: Feature = ({ session }) => ({
  shortcuts: [{ keys: ["Ctrl+k"], label: () => strings().title, run: () => (isOpenOf(session).value = true) }],
  slots: { topBar: [SearchButton], page: [OpenPalette] },
});

function SearchButton(): JSX.Element {
  const isOpen = isOpenOf(useSession());
  return (
    <button type="button" title={`${strings().title} (Ctrl+K)`} onClick={() => (isOpen.value = true)}>
      <Icon path={SEARCH_ICON} />
      <span>{strings().search}</span>
    </button>
  );
}

function OpenPalette(): JSX.Element | null {
  const isOpen = isOpenOf(useSession());
  return isOpen.value ? <Palette onClose={() => (isOpen.value = false)} /> : null;
}
