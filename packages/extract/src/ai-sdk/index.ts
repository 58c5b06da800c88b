/**
 * Uses any model of the AI SDK to read registers.
 *
 * @packageDocumentation
 */

export { type AiSdkModel, fromAiSdk } from "./from-ai-sdk.js";
