// saxen ships no types. This is the part of it that is used.
declare module "saxen" {
  export class Parser {
    on(event: "openTag", handler: (name: string, attributes: () => Record<string, string>) => void): this;
    on(event: "closeTag" | "text" | "cdata", handler: (value: string) => void): this;
    on(event: "error" | "warn", handler: (error: Error) => void): this;
    write(xml: string): this;
    end(): void;
  }
}
