import { type Model, ModelError } from "../model.js";

/** Lets `most` calls through, and fails the rest. */
export function withCallLimit(model: Model, most: number): Model {
  let left = most;
  return async (request) => {
    if (left === 0) {
      throw new ModelError("failed", `The limit on calls, ${most}, was reached. Raise it with --max-calls.`);
    }
    left -= 1;
    return model(request);
  };
}
