import type { JSX, TargetedEvent } from "preact";
import { useRef } from "preact/hooks";
import { openTrack } from "./chosen-track.ts";
import { strings } from "./strings.ts";

export function TrackButton(): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget: input }: TargetedEvent<HTMLInputElement>): void => {
    if (input.files?.length) openTrack(input.files[0]);
    input.value = "";
  };
  return (
    <>
      <button type="button" class="raised" title={strings().formats} onClick={() => picker.current?.click()}>
        {strings().open}
      </button>
      <input ref={picker} type="file" hidden onChange={onChange} />
    </>
  );
}
