import type { SourceRecord } from '../../build/source.js'
import { quote } from '../../util/wording.js'

/** Starts as only an address does: with a scheme, a slash or a host. */
export function looksLikeUrl(text: string): boolean {
  return /^(?:https?:\/\/|\/|www\.|[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,}\/)/i.test(text)
}

/** What exports put where there is no value. */
export function isPlaceholder(text: string): boolean {
  return /^(?:#?n\/a|null|\\N|none|undefined|nan|[-–—]+)$/i.test(text)
}

/** Without the space and invisible characters that copying brings along. */
export function tidy(text: string): string {
  const trimmed = text.trim()
  return /[\u200b-\u200f\u2060]/.test(trimmed)
    ? trimmed.replace(/^[\s\p{Cf}]+|[\s\p{Cf}]{1,20}$/gu, '')
    : trimmed
}

/** Whether the sample's addresses may be paths with no first slash, such as `about`. */
export function allowsBarePaths(sample: readonly string[]): boolean {
  return sample.filter(looksLikeUrl).length < sample.length * 0.75
}

/**
 * Any text is a path to the builder, so a title, a total or a note among the addresses would
 * quietly become a page. This refuses what a person did not mean as one.
 */
export function typedUrlFault(text: string, mayBeBare: boolean): SourceRecord['fault'] {
  const refuse = (reason: string): SourceRecord['fault'] => ({
    code: 'invalid-url',
    path: ['loc'],
    message: `${quote(text)} ${reason}`,
  })
  if (/\t|\shttps?:\/\/|^[^?]*[,;]https?:\/\/|\s\d{4}-\d\d-\d\d$/.test(text)) {
    return refuse('holds more than one value. Give one URL a line, or a table with a header.')
  }
  if (text.includes(' #'))
    return refuse(
      'has " #", which may be a remark or a part of the path. Put a space after # for a remark, or write %23.',
    )
  // The builder has more exact things to say of a scheme or a host.
  if (looksLikeUrl(text) || /^[a-z][a-z\d+.-]*:\S/i.test(text)) return undefined
  const first = text.split('/', 1)[0] ?? ''
  const isProse =
    /\s/.test(first) ||
    isPlaceholder(text) ||
    /^(?:#|\P{L}{1,5}$(?<!\d)|(?:totals?|sum)$)/iu.test(text)
  if (!isProse && (mayBeBare || first.includes('.'))) return undefined
  return refuse('is not a URL. Start it with https:// or /, or remove it.')
}

/** What may be meant as it stands, but is more often a remark or a leftover of copying. */
export function typedUrlDoubt(text: string): string | undefined {
  if (!/ [-–—|(]|&amp;/.test(text)) return undefined
  if (text.includes('&amp;'))
    return `${quote(text)} holds "&amp;", which was kept. If it was copied from XML or HTML, write "&".`
  return `${quote(text)} was taken whole, but seems to end in a remark. Start a remark with " # ", or write a real space as %20.`
}
