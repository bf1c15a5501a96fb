import { RequestFailure } from "#core/errors/request-failure.ts";

/** Catches a failed write that must not fail its caller. The data folder has raised a problem; a bug is rethrown. */
export function ignoreRefusal(error: unknown): undefined {
  if (!(error instanceof RequestFailure)) throw error;
}
