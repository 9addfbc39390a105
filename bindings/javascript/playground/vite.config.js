import shaderlang from 'shaderlang/vite';
import { defineConfig } from 'vite';

// CodeMirror writes its styles into the page.
const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "base-uri 'none'",
].join('; ');

export default defineConfig({
  // So that the folder can be served from any path.
  base: './',
  build: { chunkSizeWarningLimit: 1500, modulePreload: false, license: { fileName: 'licences.md' } },
  plugins: [
    shaderlang((file) => ({ shadertoy: file.endsWith('.glsl'), lint: true, denyWarnings: true })),
    {
      name: 'content-security-policy',
      apply: 'build',
      transformIndexHtml: () => [
        { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY }, injectTo: 'head-prepend' },
      ],
    },
  ],
});
