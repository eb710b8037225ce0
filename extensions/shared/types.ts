/** The value of a field that may be absent, also as a database gives it. */
export type Optional<Value> = Value | null | undefined
