// A click on a column's title sorts by it. A cell sorts by its data-value, or else by its text.
const collator = new Intl.Collator(undefined, { numeric: true });
for (const table of document.querySelectorAll("table.sortable")) {
  const titles = [...table.tHead.rows[0].cells];
  for (const title of titles) {
    const button = document.createElement("button");
    button.append(...title.childNodes);
    title.append(button);
    title.addEventListener("click", () => {
      const sign = title.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of titles) other.removeAttribute("aria-sort");
      title.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const numeric = title.classList.contains("number");
      const rows = [...table.tBodies[0].rows].map((row) => {
        const cell = row.cells[title.cellIndex];
        const text = cell.dataset.value ?? cell.textContent;
        return { row, text, number: parseFloat(text) };
      });
      // Cells with no number go last in either direction.
      rows.sort((a, b) =>
        numeric
          ? isNaN(a.number) - isNaN(b.number) || sign * (a.number - b.number) || 0
          : sign * collator.compare(a.text, b.text),
      );
      table.tBodies[0].replaceChildren(...rows.map(({ row }) => row));
    });
  }
}
