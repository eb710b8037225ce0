import { DAY, formatUtc } from '../util/calendar.js'

/** Keeps the latest of many normalised dates, as it was written. */
export class NewestDate {
  value: string | undefined
  #time = -Infinity
  /** Text that sorts before this is older whatever its offset, and needs no parsing. */
  #surelyOlder = ''

  offer(date: string): void {
    if (date < this.#surelyOlder) return
    const time = Date.parse(date)
    if (time <= this.#time) return
    this.value = date
    this.#time = time
    this.#surelyOlder = time > 0 ? formatUtc(time - DAY).slice(0, 10) : ''
  }
}
