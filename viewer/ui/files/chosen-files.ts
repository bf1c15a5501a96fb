/** A file, and where it lies below what was dropped or picked. */
export interface ChosenFile {
  path: string;
  file: File;
}

export function pickedFiles(files: Iterable<File>): ChosenFile[] {
  return Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/** Opens the browser's file picker with no button of its own. `onPick` is not called if the user cancels. */
export function askForFiles(takes: "file" | "files" | "folder", onPick: (files: ChosenFile[]) => void): void {
  const picker = document.createElement("input");
  Object.assign(picker, {
    type: "file",
    hidden: true,
    multiple: takes === "files",
    webkitdirectory: takes === "folder",
  });
  picker.oncancel = () => picker.remove();
  picker.onchange = () => {
    picker.remove();
    onPick(pickedFiles(picker.files ?? []));
  };
  // Safari may discard a picker that is not in the page before the user has chosen.
  document.body.append(picker);
  picker.click();
}

/** Call it while the drop is being handled: afterwards the browser empties the transfer. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<ChosenFile[]> {
  const entries = Array.from(items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.some(({ isDirectory }) => isDirectory) ? filesBelow(entries) : pickedFiles(files);
}

/** The folder that holds them all, or else the first file. */
export function nameOf(files: ChosenFile[]): string {
  const [top] = files[0].path.split("/");
  return files.length > 1 && files.every(({ path }) => path.startsWith(`${top}/`)) ? top : files[0].file.name;
}

async function filesBelow(entries: FileSystemEntry[]): Promise<ChosenFile[]> {
  const found = entries.map(async (entry): Promise<ChosenFile[]> => {
    if (entry.isDirectory) return filesBelow(await childrenOf(entry as FileSystemDirectoryEntry));
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  });
  return (await Promise.all(found)).flat();
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  // Chromium gives a hundred at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return children;
    children.push(...batch);
  }
}
