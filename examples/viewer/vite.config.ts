import { defineConfig, type Plugin } from "vite";

/** The browser itself then refuses to send anything, from the page or from its worker. */
function contentSecurityPolicy(): Plugin {
  return {
    name: "content-security-policy",
    transformIndexHtml(_html, { server }) {
      const content = [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "worker-src 'self' blob:",
        // Vite's development server talks to the page, to reload it when a source file changes.
        `connect-src ${server ? "'self'" : "'none'"}`,
        "base-uri 'none'",
        "form-action 'none'",
      ].join("; ");
      return [{ tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content } }];
    },
  };
}

const address = { host: "127.0.0.1", port: 8802, strictPort: true };

export default defineConfig({
  base: "./",
  plugins: [contentSecurityPolicy()],
  server: address,
  preview: address,
  // Every dependency is an ES module already. Finding one late would reload the page, and lose its files.
  optimizeDeps: { noDiscovery: true },
  worker: { format: "es" },
  build: { assetsInlineLimit: 0, modulePreload: { polyfill: false } },
});
