import "./inspector.css";
import type { Feature } from "#scene/feature.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { strings } from "./strings.ts";

export const inspector: Feature = ({ session: { selection, layout } }) => ({
  viewParts: {
    selectedId: {
      read: () => selection.id.peek() ?? null,
      show: (id) => (selection.id.value = id ?? undefined),
    },
  },
  panels: { inspector: lazy(async () => (await import("./inspector-panel.tsx")).Inspector) },
  shortcuts: [
    {
      keys: ["Escape"],
      label: () => strings().deselect,
      run() {
        selection.id.value = undefined;
        layout.closeLatest();
      },
    },
  ],
});
