// Passing text on. In-app browsers may refuse every way of doing so, and the player is then told.

const byHand = document.getElementById("by-hand");
const field = byHand.querySelector("textarea");

export const canShare = Boolean(navigator.share) && matchMedia("(pointer: coarse)").matches;

/** Returns whether it was copied. If not, it is left selected for the player to copy. */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {} // refused, or missing for want of HTTPS
  field.value = text;
  byHand.showModal();
  field.select();
  const copied = document.execCommand("copy");
  if (copied) byHand.close();
  return copied;
}

/** By a phone's share sheet, or else by copying. It is a "url" or a "text". Returns whether it was copied. */
export async function share(what, kind = "url") {
  if (!canShare) return copy(what);
  try {
    await navigator.share({ [kind]: what });
    return false;
  } catch ({ name }) {
    const cancelledOrOpen = name === "AbortError" || name === "InvalidStateError";
    return !cancelledOrOpen && copy(what);
  }
}
