import { defineConfig } from 'vitest/config'

// These install from the registry, so they stay out of `npm test`.
export default defineConfig({
  test: {
    include: ['.ci/*.test.ts'],
    globalSetup: '.ci/pack.ts',
    testTimeout: 1_800_000,
    hookTimeout: 600_000,
  },
})
