export type { Io } from "@attest/register/node";
