// What an engine has failed to draw at the table.
() => {
  const faults = [];
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.getClientRects().length);
  const cards = shown("svg[data-card]");
  if (!cards.length) faults.push("no cards");
  for (const card of cards) {
    const layers = [...card.querySelectorAll("use")];
    if (!layers.length || layers.some((use) => !use.getBBox().width)) faults.push(`${card.dataset.card} is blank`);
  }
  if (!document.getElementById("result").hidden) return faults;

  const felt = document.querySelector(".felt").getBoundingClientRect();
  if (felt.height < innerHeight / 4 || felt.width < innerWidth / 2) faults.push("the felt has collapsed");
  for (const part of document.querySelectorAll("#hand, #main, #offer [data-card], .felt [id^=seat-]")) {
    const { left, top, right, bottom, width, height } = part.getBoundingClientRect();
    const onScreen = right > 0 && bottom > 0 && left < innerWidth && top < innerHeight;
    if (!onScreen || Math.min(width, height) < 20) faults.push(`${part.id || "the offer"} cannot be seen`);
  }
  return faults;
}
