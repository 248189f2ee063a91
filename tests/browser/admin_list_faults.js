// What a finger would miss in an admin list, or a reader would have to scroll sideways for.
() => {
  const faults = [];
  for (const each of document.querySelectorAll("#result_list tbody :is(th, td), .actions :is(select, input)")) {
    if (each.getBoundingClientRect().right > innerWidth) faults.push(`${each.className} is cut off`);
  }
  for (const box of document.querySelectorAll(".action-select")) {
    box.scrollIntoView({block: "center"});
    const {x, y, width, height} = box.getBoundingClientRect();
    for (const off of [-20, 0, 20]) {
      if (document.elementFromPoint(x + width / 2 + off, y + height / 2 + off) !== box) faults.push("a box is covered");
    }
  }
  return faults;
}
