/** Longer text is prose, where "3 years ago" is what the author wrote. */
const MAX_LABEL_LENGTH = 80

const NUMBER = String.raw`\d[\d.,]*(?:\s\d{3})*[km]?`
const COUNTED = [
  'views?|visits?|visitors?|hits|reads|readers?|downloads?|shares?|likes?|votes?',
  'comments?|repl(?:y|ies)|responses?|reactions?|followers?|subscribers?|posts|articles',
  'aufrufe?|kommentare?|vues?|commentaires?|visitas?|vistas?|comentarios?',
].join('|')
const UNITS = 'second|sec|minute|min|hour|hr|day|week|month|year'

/** Counters, places in a series, and relative times in English. */
const VOLATILE = [
  String.raw`(?:${NUMBER}|\bno|\bone) (?:${COUNTED})\b`,
  String.raw`\b(?:${COUNTED}): ?${NUMBER}`,
  String.raw`\b(?:viewed|read|seen|shared) ${NUMBER} times?`,
  String.raw`\b(?:page|post|article|entry) \d+ (?:of|/) \d+`,
  String.raw`(?:\b(?:about|over|almost|less than) )?(?:\d+|\ban?|\bone|\ba few) (?:${UNITS})s? ago`,
  String.raw`\d+(?:[smhdwy]|mo) ago|\bjust now`,
]

const DATE =
  /\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}|\d\d?(?:\.|st|nd|rd|th)? (?:de )?\p{L}{3,10}\.?,? (?:de )?(?:19|20)\d\d\b|\p{L}{3}\.? \d\d?(?:st|nd|rd|th)?, (?:19|20)\d\d\b|\d{4}年|\d:\d\d|\d ?ms\b/u

/** Whether this is a short line with a date or a time, such as a byline. */
export function isDateLine(text: string): boolean {
  return text.length <= MAX_LABEL_LENGTH && /\d/.test(text) && DATE.test(text)
}

/** A counter, a duration or the id of a build or a request: 12,345, 0.0123, 8f3a. */
const LONG_FIGURE = /\d(?:[.,]?\d){3}|\d[a-z]+\d|\b(?=[a-f]*\d)[\da-f]{7,}\b/i
export const PRICE = /\p{Sc}|\b(?:USD|EUR|GBP|CHF)\b/u
/** The words around a value, as in "Visitor no. 12" and "You are reading Oak care on Acme". */
const MAX_WORDS_WITH_NUMBER = 2
const MAX_WORDS_WITH_NAME = 6

/** Whether a line looks like a template's label around a value: a date, a figure, or one of `names`. */
export function isStamp(text: string, names: readonly string[]): boolean {
  const rest = names.reduce((left, name) => left.replace(name, ''), text)
  if (rest.length > MAX_LABEL_LENGTH || PRICE.test(rest)) return false
  const words = rest.match(/[\p{L}\p{N}]\S*/gu) ?? []
  if (rest !== text && words.length <= MAX_WORDS_WITH_NAME) return true
  const numbers = words.filter((word) => /\d/.test(word)).length
  const isCount = numbers === 1 && words.length <= MAX_WORDS_WITH_NUMBER + 1
  return isCount || LONG_FIGURE.test(rest) || isDateLine(rest)
}

/** Takes out of a short line what changes by itself, such as "3 days ago" and "12 comments". */
export function withoutVolatile(text: string, language: string): string {
  return text.length > MAX_LABEL_LENGTH ? text : text.replace(patternFor(language), '')
}

const patterns = new Map<string, RegExp>()

/** `language` is a primary subtag such as `de`, or empty. */
function patternFor(language: string): RegExp {
  let pattern = patterns.get(language)
  if (!pattern) {
    pattern = new RegExp([...VOLATILE, ...relativeTimes(language || 'en')].join('|'), 'gi')
    patterns.set(language, pattern)
  }
  return pattern
}

/** A language's forms of "3 days ago" and "yesterday", as patterns, longest first. */
function relativeTimes(language: string): string[] {
  const format = new Intl.RelativeTimeFormat([language, 'en'], { numeric: 'auto' })
  const numeric = new Intl.RelativeTimeFormat([language, 'en'])
  const units = ['second', 'minute', 'hour', 'day', 'week', 'month', 'year'] as const
  const phrases = units.flatMap((unit) => [
    ...[-1, -2, -5, -21].map((count) => numeric.format(count, unit)),
    format.format(-1, unit),
  ])
  phrases.push(format.format(0, 'day'), format.format(-2, 'day'))
  return [...new Set(phrases.map(toPattern))].sort((a, b) => b.length - a.length)
}

/** A phrase with no number, such as "today", is also an everyday word, so it must end the line. */
function toPattern(phrase: string): string {
  const escaped = phrase.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replace(/\s/g, ' ')
  return /\d/.test(phrase) ? escaped.replace(/\d+/, '\\d+') : `(?<!\\S)${escaped}$`
}
