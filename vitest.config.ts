import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    // Each file would otherwise load the product and build GitHub's schema again.
    isolate: false,
    experimental: { fsModuleCache: true },
    // Tests often wait for a process, so the cores alone would stand idle.
    maxWorkers: availableParallelism() + 2,
    // Tests start real processes, so these limits only catch a hang.
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});
