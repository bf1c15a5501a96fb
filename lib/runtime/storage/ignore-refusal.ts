import { RequestFailure } from "#core/errors/request-failure.ts";

/** For a write that nobody may be kept waiting for. The data folder has raised the problem; a bug still surfaces. */
export function ignoreRefusal(error: unknown): undefined {
  if (!(error instanceof RequestFailure)) throw error;
}
