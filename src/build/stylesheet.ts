import { markFor } from '../protocol/file-names.js'
import { CSS } from './stylesheet-css.js'

/** CSS alone, since browsers are removing XSLT. It shows any extension, by its elements' shape. */
export function stylesheet(set: string): string {
  return `/*${markFor(set)}*/${CSS}`
}
