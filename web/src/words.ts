// Numbers and sentences as the page writes them.

const UNITS_OF_TIME = [
  { name: "day", seconds: 86_400 },
  { name: "hour", seconds: 3600 },
  { name: "minute", seconds: 60 },
];

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The engine's messages are clauses. One may start with a letter of the puzzle, such as x. */
export function sentence(clause: string): string {
  const startsWithWord = /^([a-z]{2}|a [a-z])/.test(clause);
  return `${startsWithWord ? capitalised(clause) : clause}.`;
}

/** A count may be past 2^53, and then comes as text. */
export function grouped(count: number | string): string {
  return BigInt(count).toLocaleString("en");
}

export function plural(count: number | string, noun: string): string {
  return `${grouped(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

export function roughTime(seconds: number): string {
  const unit = UNITS_OF_TIME.find((unit) => seconds >= 2 * unit.seconds);
  return plural(Math.ceil(seconds / (unit?.seconds ?? 1)), unit?.name ?? "second");
}

export function measuredTime(seconds: number): string {
  const digits = { maximumSignificantDigits: 2 };
  return seconds < 0.1
    ? `${(1000 * seconds).toLocaleString("en", digits)} ms`
    : `${seconds.toLocaleString("en", digits)} s`;
}

export function listed(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

/** A hyphen becomes a minus sign, unless it stands between two letters. */
export function withMinus(text: string): string {
  return text.replaceAll(/(?<![a-z])-|-(?![a-z])/gi, "−");
}

/** A line may then break at an equals sign, but not inside a sum or a product. */
export function unbroken(text: string): string {
  return text.replaceAll(/ ([+−×÷]) /g, "\u00a0$1\u00a0");
}
