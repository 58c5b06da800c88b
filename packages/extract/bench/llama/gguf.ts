// Writes a GGUF file (version 3) of a one-layer Llama with random weights and a vocabulary of bytes.
const [WIDTH, HIDDEN, HEADS, ALIGNMENT] = [32, 64, 2, 32];
const TYPE = { u32: 4, i32: 5, f32: 6, string: 8, array: 9 };
const TOKEN_TYPE = { normal: 1, unknown: 2, control: 3, byte: 6 };

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const f32 = (value: number) => Buffer.from(Float32Array.of(value).buffer);
const string = (text: string) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
const entry = (key: string, type: number, value: Buffer) => Buffer.concat([string(key), u32(type), value]);
const list = (key: string, type: number, items: Buffer[]) =>
  entry(key, TYPE.array, Buffer.concat([u32(type), u64(items.length), ...items]));

const TOKENS: [text: string, type: number][] = [
  ["<unk>", TOKEN_TYPE.unknown],
  ["<s>", TOKEN_TYPE.control],
  ["</s>", TOKEN_TYPE.control],
  ["▁", TOKEN_TYPE.normal],
  ...Array.from({ length: 256 }, (_, byte): [string, number] => [
    `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`,
    TOKEN_TYPE.byte,
  ]),
];

const SHAPES: Record<string, number[]> = {
  token_embd: [WIDTH, TOKENS.length],
  output_norm: [WIDTH],
  output: [WIDTH, TOKENS.length],
  "blk.0.attn_norm": [WIDTH],
  "blk.0.attn_q": [WIDTH, WIDTH],
  "blk.0.attn_k": [WIDTH, WIDTH],
  "blk.0.attn_v": [WIDTH, WIDTH],
  "blk.0.attn_output": [WIDTH, WIDTH],
  "blk.0.ffn_norm": [WIDTH],
  "blk.0.ffn_gate": [WIDTH, HIDDEN],
  "blk.0.ffn_up": [WIDTH, HIDDEN],
  "blk.0.ffn_down": [HIDDEN, WIDTH],
};

function metadata(): Buffer[] {
  const sizes = {
    context_length: 8192,
    embedding_length: WIDTH,
    feed_forward_length: HIDDEN,
    block_count: 1,
    "attention.head_count": HEADS,
  };
  return [
    entry("general.architecture", TYPE.string, string("llama")),
    ...Object.entries(sizes).map(([key, size]) => entry(`llama.${key}`, TYPE.u32, u32(size))),
    entry("llama.attention.layer_norm_rms_epsilon", TYPE.f32, f32(1e-5)),
    entry("tokenizer.ggml.model", TYPE.string, string("llama")),
    list(
      "tokenizer.ggml.tokens",
      TYPE.string,
      TOKENS.map(([text]) => string(text)),
    ),
    list(
      "tokenizer.ggml.scores",
      TYPE.f32,
      TOKENS.map(() => f32(0)),
    ),
    list(
      "tokenizer.ggml.token_type",
      TYPE.i32,
      TOKENS.map(([, type]) => u32(type)),
    ),
  ];
}

function padded(bytes: Buffer): Buffer {
  return Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);
}

export function randomModel(): Buffer {
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647 - 0.5;
  };
  const [infos, weights]: [Buffer[], Buffer[]] = [[], []];
  let offset = 0;
  for (const [name, shape] of Object.entries(SHAPES)) {
    const length = shape.reduce((count, size) => count * size);
    const values = Float32Array.from({ length }, random);
    // The last 128 tokens are the bytes past ASCII. Left likely, they make nearly every reply invalid UTF-8.
    if (name === "output") values.fill(0, -128 * WIDTH);
    const data = padded(Buffer.from(values.buffer));
    // Type 0 is 32-bit floats.
    infos.push(
      Buffer.concat([string(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(0), u64(offset)]),
    );
    weights.push(data);
    offset += data.length;
  }
  const entries = metadata();
  const header = [Buffer.from("GGUF"), u32(3), u64(infos.length), u64(entries.length), ...entries, ...infos];
  return Buffer.concat([padded(Buffer.concat(header)), ...weights]);
}
