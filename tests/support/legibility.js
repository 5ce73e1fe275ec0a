// What a player could not read or reach on the page as it is now: a list of complaints, which should be empty.
() => {
  const SLACK = 1.5; // pixels
  const SMALLEST_BUTTON = 28;
  const SMALLEST_LETTERS = 8;
  const page = document.getElementById("page");
  const layer = [...page.querySelectorAll("[role=dialog], [role=alertdialog]")].at(-1) ?? page;
  const flaws = [];
  const named = (element) => `${element.localName}.${element.getAttribute("class") ?? ""}`;
  const ancestors = (element) => (element && element !== page ? [element, ...ancestors(element.parentElement)] : []);
  const isShown = (element) => element.getClientRects().length && getComputedStyle(element).visibility === "visible";
  const scrolls = (element) => /auto|scroll/.test(getComputedStyle(element).overflowY);
  const isSolid = (colour) => !/, 0(\.[0-3]\d*)?\)$/.test(colour);
  const isBeyond = (inner, outer, sides) =>
    (sides.includes("x") && (inner.left < outer.left - SLACK || inner.right > outer.right + SLACK)) ||
    (sides.includes("y") && (inner.top < outer.top - SLACK || inner.bottom > outer.bottom + SLACK));

  // What cuts a rectangle off, or lets it spill. Whatever can be scrolled to is not cut off, unless it is in a note.
  function cutBy(rect, element) {
    let sides = "xy";
    for (const outer of ancestors(element)) {
      if (scrolls(outer) && !outer.closest(".note")) sides = "x";
      const bounds = getComputedStyle(outer).overflowX !== "visible" || outer.matches("button, .panel, .banner, .mate");
      if (bounds && !outer.matches("svg, .pick") && isBeyond(rect, outer.getBoundingClientRect(), sides)) return outer;
    }
    return isBeyond(rect, { left: 0, top: 0, right: innerWidth, bottom: innerHeight }, sides) ? page : null;
  }

  // What is painted over a point of an element.
  function coveredBy(x, y, element) {
    const stack = document.elementsFromPoint(x, y);
    const own = stack.findIndex((each) => each === element || element.contains(each));
    return stack.slice(0, Math.max(0, own)).find((over) => {
      if (over.closest(".confetti, .darkness, .crossed, .aim, .preview, .notices") || over.contains(element)) return false;
      if (over instanceof SVGElement) return !over.matches("svg, g");
      return over.matches("img") || isSolid(getComputedStyle(over).backgroundColor);
    });
  }

  // The middle of each line, less the room that a font keeps above and below its letters.
  function lines(text) {
    const range = document.createRange();
    range.selectNodeContents(text);
    return [...range.getClientRects()]
      .filter(({ width }) => width > 2)
      .map(({ left, right, top, bottom, height }) => ({ left, right, top: top + height / 4, bottom: bottom - height / 4 }));
  }

  function checkText(text) {
    const element = text.parentElement;
    const say = (what) => flaws.push(`"${text.data}" ${what}`);
    if (Number.parseFloat(getComputedStyle(element).fontSize) < SMALLEST_LETTERS) say("is too small");
    const ground = ancestors(element).map((each) => getComputedStyle(each).backgroundColor).find(isSolid);
    if (ground === getComputedStyle(element).color) say("has the colour of what is behind it");
    if (lines(text).length > Math.max(2, text.length / 4)) say("is broken into bits");
    for (const line of lines(text)) {
      const cutter = cutBy(line, element);
      if (cutter) return say(`is clipped by ${named(cutter)}`);
      for (const share of [0.15, 0.5, 0.85]) {
        const cover = coveredBy(line.left + share * (line.right - line.left), (line.top + line.bottom) / 2, element);
        if (cover) return say(`is covered by ${named(cover)}`);
      }
    }
  }

  function checkButton(button) {
    const rect = button.getBoundingClientRect();
    const say = (what) => flaws.push(`${button.name ?? named(button)} ${what}`);
    const cover = coveredBy(rect.left + rect.width / 2, rect.top + rect.height / 2, button);
    if (Math.min(rect.width, rect.height) < SMALLEST_BUTTON) say("is too small to touch");
    if (cutBy(rect, button.parentElement)) say("is out of reach");
    if (cover) say(`is covered by ${named(cover)}`);
  }

  // Everything is made to take the pointer, so that `elementsFromPoint` finds what only looks on.
  const [sheet] = document.styleSheets;
  const rule = sheet.insertRule("#page * { pointer-events: auto !important }", sheet.cssRules.length);
  const walker = document.createTreeWalker(layer, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode;
    if (text.data.trim() && isShown(text.parentElement) && !text.parentElement.closest(".token")) checkText(text);
  }
  for (const button of layer.querySelectorAll("button, input, .slot")) if (isShown(button)) checkButton(button);
  sheet.deleteRule(rule);
  return flaws;
};
