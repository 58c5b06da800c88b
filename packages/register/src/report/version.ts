import { version } from "../../package.json";

/**
 * The version of attest, which reports record.
 *
 * @public
 */
export const TOOL_VERSION: string = version;
