import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  build: {
    chunkSizeWarningLimit: 2000, // the engines
    rolldownOptions: { input: ["index", "three", "babylon", "webgl"].map((page) => `${import.meta.dirname}/${page}.html`) },
  },
});
