import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { useSession } from "#session/session.ts";
import { formatCount, NO_VALUE } from "#ui/language/quantities.ts";
import { defineStrings } from "#ui/language/strings.ts";
import { Button } from "#ui/widgets/button.tsx";
import { followHighlight, highlightLayer } from "./highlight-layer.ts";

const strings = defineStrings(
  { found: (label: string, count: string) => `${label}: ${count}`, end: "Show all", endAction: "End the highlight" },
  { found: (label, count) => `${label}：${count}`, end: "显示全部", endAction: "结束突出显示" },
);

/** Points out the selection's highlight on the stage, whichever feature began it. */
export const highlight: Feature = ({ scene, session: { selection } }) => ({
  layers: [highlightLayer(scene)],
  slots: { stageNotes: [HighlightNote] },
  shortcuts: [
    {
      keys: ["Escape"],
      // A selected drone goes first, so that the crew can inspect one after another.
      when: () => !!selection.highlight.value && selection.id.value === undefined,
      label: () => strings().endAction,
      run: () => (selection.highlight.value = undefined),
    },
  ],
  start: () => followHighlight(scene),
});

function HighlightNote(): JSX.Element | null {
  const { highlight } = useSession().selection;
  if (!highlight.value) return null;
  const { label, ids } = highlight.value;
  return (
    <p class="highlight-note stage-note surface">
      {strings().found(label(), ids.value ? formatCount(ids.value.length) : NO_VALUE)}
      <Button label={strings().end} class="raised" onClick={() => (highlight.value = undefined)} />
    </p>
  );
}
