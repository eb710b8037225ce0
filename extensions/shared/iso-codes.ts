import languages from 'iso-639-1'
import { iso31661Alpha2ToAlpha3 } from 'iso-3166/1-a2-to-1-a3.js'

// The lists come from packages, since Intl accepts codes that are not assigned, such as UK.
const LANGUAGES = new Set<string>(languages.getAllCodes())

/** An ISO 639-1 code, in lower case. */
export function isLanguage(code: string): boolean {
  return LANGUAGES.has(code)
}

/** An assigned ISO 3166-1 code, in upper case. */
export function isCountry(code: string): boolean {
  return Object.hasOwn(iso31661Alpha2ToAlpha3, code)
}

/** The country that was most likely meant by a code that is none, such as GB for UK. */
export function likelyCountry(code: string): string | undefined {
  const upper = code.toUpperCase()
  const short = Object.entries(iso31661Alpha2ToAlpha3).find(([, long]) => long === upper)?.[0]
  const country = short ?? (upper.length === 2 ? expand(`und-${upper}`)?.region : undefined)
  return country !== undefined && isCountry(country) ? country : undefined
}

/** The language that was most likely meant by an old code or a country's, such as ja for jp. */
export function likelyLanguage(code: string): string | undefined {
  const country = code.toUpperCase()
  const renamed = expand(code)?.language
  if (renamed !== undefined && isLanguage(renamed)) return renamed
  const spoken = isCountry(country) ? expand(`und-${country}`)?.language : undefined
  return spoken !== undefined && isLanguage(spoken) ? spoken : undefined
}

function expand(tag: string): Intl.Locale | undefined {
  try {
    return new Intl.Locale(tag).maximize()
  } catch {
    return undefined
  }
}

export function didYouMean(code: string | undefined): string {
  return code === undefined ? '' : ` Did you mean "${code}"?`
}
