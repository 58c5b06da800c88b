import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Model, ModelReply, ModelRequest } from "@attest/extract";
import { onTestFinished } from "vitest";

export interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  body: ReturnType<typeof JSON.parse>;
}

/** May answer a request itself, as a faulty server would, and says whether it did. */
export type Fault = (response: ServerResponse, received: Received, count: number) => boolean;

function asOpenAi({ text, finish }: ModelReply) {
  const message = finish === "refused" ? { content: null, refusal: text } : { content: text };
  return {
    choices: [
      { message: { role: "assistant", ...message }, finish_reason: finish === "length" ? "length" : "stop" },
    ],
    usage: {
      prompt_tokens: 1000,
      completion_tokens: 200,
      prompt_tokens_details: { cached_tokens: 600 },
      completion_tokens_details: { reasoning_tokens: 50 },
    },
  };
}

function asAnthropic({ text, finish }: ModelReply) {
  return {
    type: "message",
    content: [{ type: "text", text }],
    stop_reason: { stop: "end_turn", length: "max_tokens", refused: "refusal" }[finish],
    usage: {
      input_tokens: 400,
      cache_read_input_tokens: 600,
      output_tokens: 200,
      output_tokens_details: { thinking_tokens: 50 },
    },
  };
}

export function sendError(response: ServerResponse, status: number, message: string, headers = {}): true {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(JSON.stringify({ type: "error", error: { type: "api_error", message } }));
  return true;
}

export function sendBody(response: ServerResponse, status: number, body: unknown): true {
  response.writeHead(status).end(typeof body === "string" ? body : JSON.stringify(body));
  return true;
}

/** Serves a model on loopback, in the wire format that the path asks for, until the test ends. */
export async function providerServer(model: Model, fault: Fault = () => false) {
  const received: Received[] = [];
  const server = createServer(async (request, response) => {
    const call: Received = { path: request.url!, headers: request.headers, body: await json(request) };
    if (fault(response, call, received.push(call))) return;
    const isAnthropic = call.path.endsWith("/messages");
    const { content } = call.body.messages.at(-1);
    const reply = await model({ prompt: isAnthropic ? content[0].text : content } as ModelRequest);
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify(isAnthropic ? asAnthropic(reply) : asOpenAi(reply)));
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, received };
}
