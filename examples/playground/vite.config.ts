import { defineConfig, type UserConfig } from "vite";

const config: UserConfig = defineConfig({
  // Relative addresses let the built files be served from any folder.
  base: "./",
  // The worker holds the chart library, and is big by design.
  build: { chunkSizeWarningLimit: 1500, modulePreload: { polyfill: false } },
  worker: { format: "es" },
});

export default config;
