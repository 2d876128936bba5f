// Two searches for Baekjoon 4179, with one mistake for `outpace check` to find.

const [size, ...maze] = require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n");
const [rows, cols] = size.split(" ").map(Number);
const cells = maze.join("");

function search(symbol, mayEnter) {
  const times = new Float64Array(rows * cols).fill(Infinity);
  const queue = [];
  for (let cell = cells.indexOf(symbol); cell >= 0; cell = cells.indexOf(symbol, cell + 1)) {
    times[cell] = 0;
    queue.push(cell);
  }
  for (const cell of queue) {
    const [row, col] = [Math.floor(cell / cols), cell % cols];
    for (const [y, x] of [[row - 1, col], [row + 1, col], [row, col - 1], [row, col + 1]]) {
      const next = y * cols + x;
      const isOpen = y >= 0 && y < rows && x >= 0 && x < cols && cells[next] !== "#";
      if (isOpen && times[next] === Infinity && mayEnter(next, times[cell] + 1)) {
        times[next] = times[cell] + 1;
        queue.push(next);
      }
    }
  }
  return times;
}

const fire = search("F", () => true);
const runner = search("J", (cell, time) => time <= fire[cell]);
let best = Infinity;
for (let row = 0; row < rows; row++) best = Math.min(best, runner[row * cols], runner[row * cols + cols - 1]);
for (let col = 0; col < cols; col++) best = Math.min(best, runner[col], runner[(rows - 1) * cols + col]);
console.log(best === Infinity ? "IMPOSSIBLE" : best + 1);
