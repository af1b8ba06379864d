// Days, which are always held as YYYY-MM-DD.

const MILLISECONDS_IN_A_DAY = 864e5;

/** @param {string} day */
export const dayAfter = (day, days = 1) =>
  new Date(Date.parse(day) + days * MILLISECONDS_IN_A_DAY).toISOString().slice(0, 10);

/** The answer changes at midnight, local time. */
export const today = () => new Date(Date.now() - new Date().getTimezoneOffset() * 6e4).toISOString().slice(0, 10);

/** @param {unknown} day @returns {day is string} */
export const isDay = (day) =>
  typeof day === "string" && /^\d{4}-\d\d-\d\d$/.test(day) && !isNaN(Date.parse(day)) && dayAfter(day, 0) === day;

/** Such as "5 Mar", with the year if that is not the present one. @param {string | null} [day] */
export function dayName(day) {
  if (!day) return "No date";
  const year = day.slice(0, 4) === today().slice(0, 4) ? undefined : "numeric";
  return new Date(day).toLocaleDateString("en-GB", { day: "numeric", month: "short", year, timeZone: "UTC" });
}
