const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder. Check the path",
  ENOTDIR: "part of its path is not a folder. Check the path",
  EISDIR: "it is a folder. Name a file",
  EACCES: "permission is denied. Check who may use it",
  EPERM: "permission is denied. Check who may use it, and close it if it is open in another program",
  EBUSY: "another program has it open. Close it there",
  ELOOP: "it is a link that leads back to itself. Mend or remove the link",
  ENAMETOOLONG: "its name is too long. Check the path",
  ENOSPC: "the disk is full. Free some space",
  EROFS: "the disk is read-only. Choose another place",
};

export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === "string" ? code : undefined;
}

/** Why the system refused, and the fix, to end a sentence with. */
export function causeOf(error: unknown): string {
  return CAUSES[errorCode(error) ?? ""] ?? (error instanceof Error ? error.message : String(error));
}
