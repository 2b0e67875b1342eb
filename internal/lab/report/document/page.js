// @ts-check
"use strict";

/**
 * Orders two cells: numbers by value, then text, then blanks.
 * @param {HTMLTableCellElement} a
 * @param {HTMLTableCellElement} b
 * @param {number} direction 1 or -1
 */
function compareCells(a, b, direction) {
	const kind = (/** @type {HTMLElement} */ cell) => (cell.dataset.n ? 0 : cell.textContent ? 1 : 2);
	if (kind(a) !== kind(b)) return kind(a) - kind(b);
	if (a.dataset.n) return direction * (Number(a.dataset.n) - Number(b.dataset.n));
	return direction * (a.textContent ?? "").localeCompare(b.textContent ?? "", "en", { numeric: true });
}

document.addEventListener("click", (event) => {
	const heading = event.target instanceof Element ? event.target.closest("th") : null;
	const table = heading?.closest("table");
	if (!heading || !table) return;

	const direction = heading.ariaSort === "ascending" ? -1 : 1;
	for (const other of table.querySelectorAll("th")) other.ariaSort = null;
	heading.ariaSort = direction > 0 ? "ascending" : "descending";

	const body = table.tBodies[0];
	const column = heading.cellIndex;
	body.append(...[...body.rows].sort((a, b) => compareCells(a.cells[column], b.cells[column], direction)));
});
