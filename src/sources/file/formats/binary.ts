import { failure } from '../../../problems/error.js'
import type { Format, InputFile } from './format.js'

/** What is not text. It is refused, with the way to make it readable. */
export const binary: Format = {
  recognizes: (file) => isArchive(file) || file.sample.slice(0, 1024).includes('\0'),

  read(file) {
    const { source } = file
    if (isArchive(file)) {
      const message =
        'This is a workbook (.xlsx, .xls, .ods) or a zip archive. Save the sheet as "CSV UTF-8", or unpack the archive, and use that file.'
      throw failure('unsupported-format', message, { source })
    }
    const message =
      'This is not UTF-8 text, and it has no BOM. If it is UTF-16, say so with --encoding utf-16le.'
    throw failure('bad-encoding', message, { source, line: 1 })
  },
}

function isArchive({ text }: InputFile): boolean {
  return ['504b0304', 'd0cf11e0'].includes(Buffer.from(text.opening).toString('hex', 0, 4))
}
