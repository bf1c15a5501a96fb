import { signal } from "@preact/signals";
import type { JSX, RenderableProps } from "preact";
import { useState } from "preact/hooks";
import { ApiError, type Fence } from "#client/index.ts";
import type { FenceFile, KindAnswer, KindQuestion } from "#contract/api/fence-file-schemas.ts";
import { useScene } from "#scene/scene.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { IconButton } from "#session/controls/icon-button.tsx";
import { perSession, useSession } from "#session/session.ts";
import { FileButton } from "#ui/files/file-button.tsx";
import { EncodingChoice } from "#ui/forms/automatic-choice.tsx";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { Confirm } from "#ui/widgets/confirm.tsx";
import { Notes } from "#ui/widgets/notes.tsx";
import { limitsStoreOf, useNeedToChange } from "../limits/limits-store.ts";
import { formatLimit } from "../measures.ts";
import { beginDraft } from "./begin-draft.ts";
import { isSameFence } from "./fence-draft.ts";
import { FenceSwitch } from "./fence-switch.tsx";
import { KindDialog } from "./kind-dialog.tsx";
import { strings } from "./strings.ts";

export const ICONS = {
  edit: "M4 16l.8-3.6 8.7-8.7 2.8 2.8-8.7 8.7zM11.6 5.6l2.8 2.8",
  delete: "M4 6h12M8 6V4h4v2M5.5 6l.8 10h7.4l.8-10",
  audience: "M2 7h16M2 13h16M4 5v11M10 5v11M16 5v11",
  water: "M2 7q2-3 4 0t4 0 4 0 4 0M2 13q2-3 4 0t4 0 4 0 4 0",
  keepIn: "M3 4h14v12H3zM3 8h14M3 12h14",
  keepOut: "M3 4h14v12H3zM3 10l6-6M4 16L16 4M11 16l6-6",
};

/** How fence files are read, and what the last one gave. */
const fileReadingOf = perSession(() => ({
  encoding: signal<string | undefined>(),
  last: signal<{ owner: string; file: FenceFile } | undefined>(),
}));

export function fenceName(fences: Fence[], index: number): string {
  return fences[index]?.name || strings().numbered(index + 1);
}

/** A legend symbol: a wall of this kind, as the scene draws it. */
export function FenceKey({ kind }: { kind: Fence["kind"] | "audience" | "water" }): JSX.Element {
  return (
    <svg class="icon fence-key" data-kind={kind} viewBox="0 0 20 20" aria-hidden="true">
      <path d={ICONS[kind]} />
    </svg>
  );
}

export function FenceList({
  owner,
  fences,
  children,
}: RenderableProps<{ owner: string; fences: Fence[] }>): JSX.Element {
  const session = useSession();
  const scene = useScene();
  const command = useCommand();
  const [toDelete, setToDelete] = useState<{ fence: Fence; name: string }>();
  const [asked, setAsked] = useState<{ file: File; polygons: KindQuestion["polygons"] }>();
  const reading = fileReadingOf(session);
  const encoding = reading.encoding.value;
  const lastFile = reading.last.value?.owner === owner ? reading.last.value.file : undefined;
  const needs = useNeedToChange(owner);
  const store = limitsStoreOf(session);
  const text = strings();
  const readFile = (file: File, kinds?: KindAnswer[]): void => {
    reading.last.value = undefined;
    command.run(async () => {
      try {
        const read = await session.link.stage.readFences(file, { filename: file.name, kinds: kinds?.join(), encoding });
        await store.changeFences(owner, (present) => [...present, ...read.fences]);
        reading.last.value = { owner, file: read };
      } catch (error) {
        if (!(error instanceof ApiError && error.details.code === "fenceKindUnknown")) throw error;
        setAsked({ file, polygons: error.details.polygons as KindQuestion["polygons"] });
      }
    });
  };
  const onKinds = (kinds: KindAnswer[] | undefined): void => {
    setAsked(undefined);
    if (asked && kinds) readFile(asked.file, kinds);
  };
  const onAnswer = (isConfirmed: boolean): void => {
    setToDelete(undefined);
    if (!isConfirmed) return;
    reading.last.value = undefined;
    command.run(() =>
      store.changeFences(owner, (present) => {
        const at = present.findIndex((fence) => isSameFence(fence, toDelete?.fence));
        return present.filter((_, index) => index !== at);
      }),
    );
  };
  return (
    <>
      <Allowed needs={needs}>
        <div class="field-row">
          <Button label={text.draw} class="raised" onClick={() => beginDraft(scene, owner)} />
          <FileButton
            label={text.read}
            hint={text.formats}
            isBusy={command.isRunning}
            onPick={([file]) => readFile(file)}
          />
        </div>
      </Allowed>
      <Refusal error={command.error} />
      {lastFile && <p class="hint">{text.added(lastFile.fences.length)}</p>}
      <Notes notes={lastFile?.notes} />
      {fences.length === 0 && <p class="hint">{text.none}</p>}
      {fences.map((fence, index) => {
        const name = fenceName(fences, index);
        const [floor, ceiling] = [fence.floorM, fence.ceilingM].map((heightM) =>
          heightM === null ? undefined : formatLimit(heightM, "m"),
        );
        return (
          <article key={index} class="fence" aria-label={name}>
            <FenceKey kind={fence.kind} />
            <div>
              <b>{name}</b> <span class="hint">{text.kinds[fence.kind]}</span>
              <p class="hint">{text.heights(floor, ceiling)}</p>
              {fence.movesWithShow && <p class="hint">{text.movesWithShow}</p>}
              {fence.notUnderstood && fence.notUnderstood.length > 0 && (
                <p class="hint warning">{text.notUnderstood(fence.notUnderstood.join("; "))}</p>
              )}
            </div>
            <IconButton
              icon={ICONS.edit}
              label={text.edit(name)}
              needs={needs}
              onClick={() => beginDraft(scene, owner, fence)}
            />
            <IconButton
              icon={ICONS.delete}
              label={text.deleteNamed(name)}
              needs={needs}
              onClick={() => setToDelete({ fence, name })}
            />
          </article>
        );
      })}
      {children}
      <details class="fence-options" open={!session.settings.current.value.showFences || undefined}>
        <summary>{text.options}</summary>
        <FenceSwitch />
        <EncodingChoice value={encoding} onChange={(chosen) => (reading.encoding.value = chosen)} />
      </details>
      {asked && <KindDialog filename={asked.file.name} polygons={asked.polygons} onAnswer={onKinds} />}
      {toDelete && (
        <Confirm
          question={text.deleteQuestion(toDelete.name)}
          consequence={text.deleteConsequence}
          action={text.delete}
          onAnswer={onAnswer}
        />
      )}
    </>
  );
}
