// Makes the undealt table into the one that its address names. It runs before the table's scripts.

const { placeholder, table, tournament } = document.querySelector("[data-placeholder]").dataset;
const [, match, seats] = location.hash.match(/^#([\w-]+):(\d)$/) ?? [];

if (match) {
  for (const { attributes } of document.body.querySelectorAll("*")) {
    for (const each of attributes) {
      if (each.value.includes(placeholder)) each.value = each.value.replace(placeholder, match);
    }
  }
  const felt = document.querySelector(".felt");
  felt.className = felt.className.replace(/seats-\d/, `seats-${seats}`);
  history.replaceState(null, "", table.replace(placeholder, match));
} else {
  location.replace(tournament);
}
