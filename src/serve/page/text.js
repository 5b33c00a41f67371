// Formats numbers and sentences for the page.

/** @param {number | bigint} number */
export const figure = (number) => number.toLocaleString("en");

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} words */
export const sentence = (words) => words.charAt(0).toUpperCase() + words.slice(1) + (/[.:]$/.test(words) ? "" : ".");

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds >= 1) return `${seconds.toFixed(1)} s`;
  return `${(seconds * 1000).toFixed(seconds < 0.01 ? 1 : 0)} ms`;
}

/** @param {string} digits A count in decimal, which may have thousands of digits. */
export function magnitude(digits) {
  return digits.length <= 18 ? figure(BigInt(digits)) : `about ${digits[0]}.${digits[1]} × 10^${digits.length - 1}`;
}
