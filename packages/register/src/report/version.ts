import { version } from "../../package.json";

/** The version of attest, which reports record. */
export const TOOL_VERSION: string = version;
