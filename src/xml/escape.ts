import type { Notice } from '../protocol/problems.js'
import { cleanText } from '../protocol/text.js'

const REFERENCES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&apos;',
  // A parser turns these into other white space when they stand raw.
  '\r': '&#13;',
  '\n': '&#10;',
  '\t': '&#9;',
}

const NOT_PLAIN = /[^ !#-%(-;=?-\ud7ff]/
const reference = (character: string): string => REFERENCES[character] ?? character

export function escapeText(text: string, notice: Notice): string {
  if (!NOT_PLAIN.test(text)) return text
  return cleanText(text, notice).replace(/[&<>"'\r]/g, reference)
}

export function escapeAttribute(text: string, notice: Notice): string {
  if (!NOT_PLAIN.test(text)) return text
  return cleanText(text, notice).replace(/[&<>"'\r\n\t]/g, reference)
}

/** For a normalised URL, in which only these two can need it. */
export function escapeUrl(url: string): string {
  return url.includes('&') || url.includes("'") ? url.replace(/[&']/g, reference) : url
}

/** For text that is known to hold no forbidden character, or whose loss of one is harmless. */
export function escapeQuietly(text: string): string {
  return escapeAttribute(text, () => undefined)
}
