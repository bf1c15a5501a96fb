import type { JSX, TargetedEvent } from "preact";
import { useRef } from "preact/hooks";
import { isWorking } from "../library/long-work.tsx";
import { useStation } from "../station.ts";
import { pickedFiles } from "./chosen-files.ts";
import { importChosen } from "./importer.ts";
import { strings } from "./strings.ts";

export function ImportButtons(): JSX.Element {
  const station = useStation();
  const picker = useRef<HTMLInputElement>(null);
  const text = strings();
  const pick = (isFolder: boolean): void => {
    if (!picker.current) return;
    picker.current.webkitdirectory = isFolder;
    picker.current.click();
  };
  const onChange = ({ currentTarget: input }: TargetedEvent<HTMLInputElement>): void => {
    if (input.files?.length) void importChosen(station, pickedFiles(input.files));
    // Or the same file, once mended, could not be chosen again.
    input.value = "";
  };
  return (
    <>
      <button type="button" class="raised" title={text.formats} disabled={isWorking()} onClick={() => pick(false)}>
        {text.openFiles}
      </button>
      <button type="button" class="raised" disabled={isWorking()} onClick={() => pick(true)}>
        {text.openFolder}
      </button>
      <input ref={picker} type="file" multiple hidden onChange={onChange} />
    </>
  );
}
