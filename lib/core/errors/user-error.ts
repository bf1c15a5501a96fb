/** Something that the user can put right. It is shown as one line that names the cause and the remedy. */
export class UserError extends Error {
  override readonly name = "UserError";
}
