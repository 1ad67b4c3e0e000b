// The time that is left until a deadline.

import { h } from "../common/dom.js";
import { counted } from "../common/words.js";

const [MINUTE, HOUR, DAY] = [60, 3600, 86400];

/** @param {string} deadline */
function timeLeft(deadline) {
  const seconds = Math.ceil((Date.parse(deadline) - Date.now()) / 1000);
  if (seconds <= 0) return "time is up";
  if (seconds >= 2 * DAY) return `${counted(Math.floor(seconds / DAY), "day")} left`;
  const minutes = Math.floor(seconds / MINUTE);
  if (seconds >= HOUR) return `${Math.floor(seconds / HOUR)} h ${minutes % 60} min left`;
  return `${minutes}:${String(seconds % MINUTE).padStart(2, "0")} left`;
}

setInterval(() => {
  for (const clock of document.querySelectorAll("time"))
    if (clock.role === "timer") clock.textContent = timeLeft(clock.dateTime);
}, 1000);

/** @param {string} deadline */
export const countdown = (deadline) =>
  h(
    "time",
    {
      class: "chip warning",
      role: "timer",
      "aria-live": "off",
      datetime: deadline,
      title: new Date(deadline).toLocaleString(),
    },
    timeLeft(deadline),
  );
