import type { FileReport } from '../problems/report.js'
import { markFor, STYLESHEET_NAME } from '../protocol/file-names.js'

/** CSS alone, since browsers are removing XSLT. It shows any extension, by its elements' shape. */
export async function stylesheetFile(set: string): Promise<FileReport & { body: Uint8Array }> {
  const { CSS } = await import('./stylesheet-css.js')
  const body = new TextEncoder().encode(`/*${markFor(set)}*/${CSS}`)
  return { name: STYLESHEET_NAME, body, urls: 0, bytes: body.length }
}
