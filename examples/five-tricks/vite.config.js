import react from "@vitejs/plugin-react";

export default {
  plugins: [react()],
  // A linked turnlog would otherwise bring its own copy of React.
  resolve: { dedupe: ["react"] },
  // Vite does not look into a worker before it runs, and would reload the page on finding more there.
  optimizeDeps: { entries: ["index.html", "src/bot-worker.ts"] },
};
