/** A number without an exponent, which XML's decimal types forbid. */
export function formatDecimal(value: number): string {
  const text = String(value)
  if (!text.includes('e')) return text
  return value.toLocaleString('en-US', { useGrouping: false, maximumFractionDigits: 20 })
}

const TENTHS = Array.from({ length: 11 }, (_, tenth) => (tenth / 10).toFixed(1))

/** At least one place and at most fifteen, past which a double holds only rounding noise. */
export function formatPriority(priority: number): string {
  const tenth = Math.round(priority * 10)
  const common = tenth / 10 === priority ? TENTHS[tenth] : undefined
  return common ?? priority.toFixed(15).replace(/(?<=\.\d+?)0+$/, '')
}
