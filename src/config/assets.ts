/** What a component imports for its bundler, and Node cannot load. */
export const ASSET =
  /\.(?:css|s[ac]ss|less|svg|png|jpe?g|gif|webp|avif|ico|woff2?|mp4|webm)(?:\?\w+)?$/

export function withEmptyAssets(modules: Record<string, unknown>): Record<string, unknown> {
  return new Proxy(modules, {
    has: (_, name: string) => name in modules || ASSET.test(name),
    get: (_, name: string) => modules[name] ?? { __esModule: true, default: {} },
  })
}
