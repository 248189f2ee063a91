// The sheet of standing orders opens once it has loaded, and closes once they are taken.

const sheet = document.getElementById("orders");

sheet.addEventListener("htmx:afterSwap", () => sheet.open || sheet.showModal());
sheet.addEventListener("taken", () => sheet.close());
