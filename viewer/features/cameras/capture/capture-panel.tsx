import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ApiError } from "#client/index.ts";
import { useScene } from "#scene/scene.ts";
import type { PictureSize } from "#scene/viewport/picture-size.ts";
import { useSession } from "#session/session.ts";
import { Choice } from "#ui/forms/choice.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { errorText } from "#ui/language/messages.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { Button } from "#ui/widgets/button.tsx";
import { CaptureError } from "./capture-error.ts";
import { captureStateOf, savePicture, type VideoProgress } from "./capture-state.ts";
import { formatSize, SIZES } from "./sizes.ts";
import { strings } from "./strings.ts";
import { VideoForm } from "./video-form.tsx";

export function CapturePanel(): JSX.Element {
  const work = captureStateOf(useSession()).videoProgress.value;
  return (
    <div class="panel-body capture">
      <Outcome />
      <PictureForm />
      <div class="part">
        <h3>{strings().video}</h3>
        {work && <Progress {...work} />}
        <Video />
      </div>
    </div>
  );
}

function PictureForm(): JSX.Element {
  const scene = useScene();
  const [size, setSize] = useState<PictureSize>();
  const text = strings();
  const save = (): void => {
    const { width: widthPx, height: heightPx } = scene.viewport.picture;
    void savePicture(scene, size ?? { widthPx, heightPx });
  };
  return (
    <div class="beside">
      <Choice<PictureSize | undefined>
        label={text.pictureSize}
        options={[undefined, ...Object.values(SIZES)]}
        value={size}
        names={(option) => (option ? formatSize(option) : text.windowSize)}
        onChange={setSize}
      />
      <Button label={text.savePicture} class="raised" onClick={save} />
    </div>
  );
}

function Video(): JSX.Element {
  const show = useSession().link.loadedShow.value;
  const text = strings();
  if (!("VideoEncoder" in window)) return <p class="hint warning">{isSecureContext ? text.noCodecs : text.insecure}</p>;
  if (!show?.durationS) return <p class="hint">{show ? text.emptyShow : text.noShow}</p>;
  return <VideoForm key={show.id} show={show} />;
}

function Progress({ doneCount, frameCount, canvas, cancel }: VideoProgress): JSX.Element {
  const preview = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => preview.current?.replaceChildren(canvas), [canvas]);
  const label = strings().progress(formatCount(doneCount), formatCount(frameCount));
  return (
    <>
      <div ref={preview} />
      <div class="job">
        <span>{label}</span>
        <Button label={commonStrings().cancel} onClick={() => cancel.abort()} />
        <progress aria-label={label} value={doneCount} max={frameCount} />
      </div>
    </>
  );
}

function Outcome(): JSX.Element | null {
  const ending = captureStateOf(useSession()).outcome.value;
  const text = strings();
  const line = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => void line.current?.scrollIntoView({ block: "nearest" }), [ending]);
  if (!ending) return null;
  return (
    <p ref={line} class={"error" in ending ? "error" : "hint"} role="alert">
      {"error" in ending ? text.failed(reasonOf(ending.error)) : text.saved(ending.savedAs)}
    </p>
  );
}

function reasonOf(error: unknown): string {
  if (error instanceof CaptureError) return strings().obstacles[error.obstacle];
  return error instanceof ApiError ? errorText(error) : strings().unexpected;
}
