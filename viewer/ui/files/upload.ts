import { ApiError, type ShowSummary } from "#client/index.ts";

/** Posts a file. Unlike fetch, XMLHttpRequest tells how much of it has gone. */
export function upload<Answer = ShowSummary>(
  url: string,
  file: Blob,
  signal: AbortSignal,
  report: (share: number) => void,
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.setRequestHeader("content-type", "application/octet-stream");
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => report(loaded / total);
    request.upload.onload = () => report(1);
    request.onloadend = () => {
      const { status, response } = request;
      if (response && status < 300) resolve(response);
      else reject(response?.detail ? new ApiError(response) : new Error(`The upload ended with status ${status}.`));
    };
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}
