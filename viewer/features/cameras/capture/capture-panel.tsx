import "./capture.css";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ApiError } from "#client/index.ts";
import { useScene } from "#scene/scene.ts";
import type { AssetMessage } from "#scene/scenery/asset-error.ts";
import type { PictureSize } from "#scene/viewport/picture-size.ts";
import { useSession } from "#session/session.ts";
import { Check } from "#ui/forms/check.tsx";
import { Select } from "#ui/forms/choice.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { errorText } from "#ui/language/messages.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { CaptureError } from "./capture-error.ts";
import { captureStateOf, missingOnStage, savePicture, type VideoProgress } from "./capture-state.ts";
import { formatSize, SIZES } from "./sizes.ts";
import { strings } from "./strings.ts";
import { VideoForm } from "./video-form.tsx";

export function CapturePanel(): JSX.Element {
  const scene = useScene();
  const { videoProgress, outcome, hasMarks } = captureStateOf(scene.session);
  const work = videoProgress.value;
  const text = strings();
  const isToldOfMissing = work || (outcome.value && "missing" in outcome.value && outcome.value.missing.length > 0);
  return (
    <div class="panel-body compact capture">
      <Outcome />
      {!isToldOfMissing && <MissingScenery heading={text.willLack} missing={missingOnStage(scene)} />}
      {work && <Progress {...work} />}
      <PictureForm />
      <Video />
      <Check label={text.marks} checked={hasMarks.value} onChange={(isOn) => (hasMarks.value = isOn)} />
    </div>
  );
}

function PictureForm(): JSX.Element {
  const scene = useScene();
  const { pictureSize } = captureStateOf(scene.session);
  const text = strings();
  return (
    <div class="capture-row">
      <Select<PictureSize | undefined>
        aria-label={text.pictureSize}
        options={[undefined, ...Object.values(SIZES)]}
        value={pictureSize.value}
        names={(option) => (option ? formatSize(option) : text.stageSize)}
        onChange={(size) => (pictureSize.value = size)}
      />
      <Button label={text.savePicture} class="raised" onClick={() => savePicture(scene)} />
    </div>
  );
}

function MissingScenery({ heading, missing }: { heading: string; missing: AssetMessage[] }): JSX.Element | null {
  if (missing.length === 0) return null;
  return (
    <div role="alert">
      <p class="warning">{heading}</p>
      {missing.map(({ name, text }, index) => (
        <p key={index} class="hint">
          <b>{name}</b> · {text()}
        </p>
      ))}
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

function Progress({ doneCount, frameCount, canvas, missing, cancel }: VideoProgress): JSX.Element {
  const preview = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => preview.current?.replaceChildren(canvas), [canvas]);
  const label = strings().progress(formatCount(doneCount), formatCount(frameCount));
  return (
    <>
      <div class="job">
        <span>{label}</span>
        <Button label={commonStrings().cancel} onClick={() => cancel.abort()} />
        <progress aria-label={label} value={doneCount} max={frameCount} />
      </div>
      <MissingScenery heading={strings().lacks} missing={missing} />
      <div ref={preview} />
    </>
  );
}

function Outcome(): JSX.Element | null {
  const ending = captureStateOf(useSession()).outcome.value;
  const text = strings();
  const line = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void line.current?.scrollIntoView({ block: "nearest" }), [ending]);
  if (!ending) return null;
  return (
    <div ref={line}>
      {"error" in ending ? (
        <Alert text={text.failed(reasonOf(ending.error))} />
      ) : ending.missing.length > 0 ? (
        <MissingScenery heading={text.incomplete(ending.savedAs)} missing={ending.missing} />
      ) : (
        <Alert look="hint" text={text.saved(ending.savedAs)} />
      )}
    </div>
  );
}

function reasonOf(error: unknown): string {
  if (error instanceof CaptureError) return strings().obstacles[error.obstacle];
  return error instanceof ApiError ? errorText(error) : strings().unexpected;
}
