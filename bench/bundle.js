import { fileURLToPath } from 'node:url'
import { gzipSync } from 'node:zlib'
import { build } from 'esbuild'

const APP = `import { sitemap } from 'sitemapsmith'
import { hreflang, image } from 'sitemapsmith/extensions'
export default sitemap({ baseUrl: 'https://example.com' }).use(image()).use(hreflang()).add('/').handler()`

/** A small handler, bundled for the browser platform: what loads at once, and all of it. */
export async function bundleSizes() {
  const { outputFiles, metafile } = await build({
    stdin: { contents: APP, resolveDir: fileURLToPath(new URL('..', import.meta.url)) },
    bundle: true,
    minify: true,
    splitting: true,
    format: 'esm',
    platform: 'browser',
    outdir: 'bundle',
    write: false,
    metafile: true,
  })
  const eager = new Set(['bundle/stdin.js'])
  for (const path of eager) {
    for (const { path: next, kind } of metafile.outputs[path].imports)
      if (kind === 'import-statement') eager.add(next)
  }
  const size = (files) => {
    const bytes = Buffer.concat(files.map(({ contents }) => contents))
    return `${Math.round(bytes.length / 1024)} KB, ${Math.round(gzipSync(bytes).length / 1024)} KB gzipped`
  }
  const atImport = outputFiles.filter(({ path }) =>
    [...eager].some((name) => path.replaceAll('\\', '/').endsWith(name)),
  )
  return { 'loaded at import': size(atImport), 'with every lazy chunk': size(outputFiles) }
}
