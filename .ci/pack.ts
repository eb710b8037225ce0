import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** Packs the project once for all test files, since packing rebuilds dist. */
export default function setup({ provide }) {
  const folder = mkdtempSync(join(tmpdir(), 'sitemapsmith-pack-'))
  const name = execFileSync('npm', ['pack', '--silent', '--pack-destination', folder])
  provide('tarball', join(folder, name.toString().trim()))
  return () => rmSync(folder, { recursive: true })
}
