import { daysInMonth, formatClock, formatOffset, MAX_OFFSET, MINUTE } from './calendar.js'
import { type Notice, Refusal } from './problems.js'
import type { TimeZone } from './time-zone.js'
import { quote } from './wording.js'

const DATE_TIME =
  /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d)(\.\d{1,9})?)?(Z|[+-]\d\d(?::?\d\d)?)?)?$/

const ACCEPTED = 'Give a Date, or text such as 2026-03-04 or 2026-03-04T05:06:07+01:00.'

// A day inside the years 1 to 9999, so that no offset carries a time out of them.
const EARLIEST = Date.parse('0001-01-02T00:00:00Z')
const LATEST = Date.parse('9999-12-31T00:00:00Z')

/** A date in the form that both W3C Datetime and XML Schema accept. */
export function normalizeDate(
  given: unknown,
  zone: TimeZone | undefined,
  notice: Notice,
): string | Refusal {
  const date = typeof given === 'string' ? fromText(given, zone, notice) : fromDate(given, zone)
  // The first digit settles it for nearly every date, and is cheaper than the comparison.
  if (typeof date === 'string' && date.charCodeAt(0) < 50 && date < '1970') {
    const message = `${date} is before 1970, which Google has been seen to reject. Leave it out if it stands for "unknown".`
    notice('date-before-1970', message, given)
  }
  return date
}

function fromDate(given: unknown, zone: TimeZone | undefined): string | Refusal {
  if (typeof given === 'number') {
    return invalid(`${given} is a number, which could be seconds or milliseconds. ${ACCEPTED}`)
  }
  if (Object.prototype.toString.call(given) !== '[object Date]') return notADate(given)
  const time = (given as Date).getTime()
  if (Number.isNaN(time)) return notADate(given)
  if (time >= EARLIEST && time < LATEST) return formatInstant(time, zone)
  return invalid(`${(given as Date).toISOString()} is outside the years 1 to 9999. Check its unit.`)
}

function fromText(given: string, zone: TimeZone | undefined, notice: Notice): string | Refusal {
  const parts = DATE_TIME.exec(given.trim())
  if (!parts) return notADate(given)
  const [text, year, month, day, hour, minute, second = '00', fraction = '', offset] = parts
  if (!isRealDay(Number(year), Number(month), Number(day))) {
    return invalid(`${quote(given)} is not a day in the calendar. The order is year, month, day.`)
  }
  if (hour === undefined) return text
  if (Number(hour) > 23 || Number(minute) > 59 || Number(second) > 59) {
    return invalid(`${quote(given)} is not a time of day. Times run from 00:00:00 to 23:59:59.`)
  }

  const date = text.slice(0, 10)
  const clock = `${date}T${text.slice(11, 16)}:${second}`
  if (offset === 'Z') return `${clock}${fraction}Z`
  if (offset !== undefined) {
    const [hours, minutes] = [offset.slice(0, 3), offset.length > 3 ? offset.slice(-2) : '00']
    if (Number(minutes) > 59 || Math.abs(Number(hours)) * 60 + Number(minutes) > MAX_OFFSET) {
      return invalid(`${quote(given)} has an offset that no place has. The limit is 14:00.`)
    }
    return `${clock}${fraction}${hours}:${minutes}`
  }
  if (zone) return inZone(given, clock, fraction, zone, notice)
  const message = `${quote(given)} has no zone, so only its date was written. Set timeZone, or add an offset.`
  notice('date-without-zone', message, given)
  return date
}

function inZone(
  given: string,
  clock: string,
  fraction: string,
  zone: TimeZone,
  notice: Notice,
): string | Refusal {
  const { time, kind } = zone.resolve(Date.parse(`${clock}Z`))
  // "No date" is often stored as the first or last day there is. It has no offset worth finding.
  if (!(time >= EARLIEST && time < LATEST)) return clock.slice(0, 10)
  const date = formatInstant(time, zone, fraction)
  if (kind !== 'plain') {
    const message = `${quote(given)} is ${kind} in ${zone.name} when the clocks change, and was written as ${date}. Add an offset to be exact.`
    notice('date-clock-change', message, given)
  }
  return date
}

/** An instant, to the second, in the zone or in UTC. */
export function formatInstant(time: number, zone: TimeZone | undefined, fraction = ''): string {
  let offset = zone ? zone.offsetAt(time) : 0
  // Some local mean times of the 19th century lay further out than XML Schema allows.
  if (Math.abs(offset) > MAX_OFFSET) offset = 0
  return formatClock(time + offset * MINUTE) + fraction + formatOffset(offset)
}

/** Cuts a normalised date. It never gains precision. */
export function cutDate(date: string, precision: 'day' | 'second' | undefined): string {
  if (precision === undefined) return date
  return precision === 'day' ? date.slice(0, 10) : date.replace(/\.\d+/, '')
}

function isRealDay(year: number, month: number, day: number): boolean {
  return year >= 1 && month >= 1 && month <= 12 && day >= 1 && day <= daysInMonth(year, month)
}

function notADate(given: unknown): Refusal {
  return invalid(`Expected a date, but got ${quote(given)}. ${ACCEPTED}`)
}

function invalid(message: string): Refusal {
  return new Refusal('invalid-date', message)
}
