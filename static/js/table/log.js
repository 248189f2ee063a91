import { whenDrawn } from "./frame.js";

whenDrawn(() => {
  const log = document.getElementById("log");
  while (log.children.length > log.dataset.limit) log.lastElementChild.remove();
});
