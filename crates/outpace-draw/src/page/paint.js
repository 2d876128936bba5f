
// Draws the map as the controls have set it.

const canvas = document.getElementById("map");
const pen = canvas.getContext("2d");
const css = (colour) => `rgb(${colour})`;
const latest = { Arrival: latestOf(arrival), Deadline: latestOf(deadline) };
latest.Race = Math.min(latest.Arrival, race.end);

/** `left` and `top` are where the map's corner lies on the canvas, and `zoom` is pixels a cell. */
const state = { layer: race.layer, time: race.end, zoom: 1, left: 0, top: 0, picked: null, route: null, kept: false };

// A very long map is folded into bands, as no canvas may be that long.
const BAND = 4096;
const bands = [];
for (let top = 0; top < rows; top += BAND) {
  for (let left = 0; left < cols; left += BAND) {
    const image = new ImageData(Math.min(BAND, cols - left), Math.min(BAND, rows - top));
    bands.push({ top, left, image, canvas: new OffscreenCanvas(image.width, image.height) });
  }
}
let tinted = "";

/** The name of a cell's look, or its time if it is on the layer's scale. */
function lookOf(index) {
  const status = statusOf(index);
  if (state.layer === "Deadline") {
    if (status === BLOCKED && arrival[index] < Infinity) return "Overrun";
    return status === DEADLINE ? deadline[index] : ["Blocked", "NoWayOut", "TooLate", "", "NoDeadline"][status];
  }
  const isRace = state.layer === "Race";
  const isTaken = arrival[index] <= (isRace ? state.time : Number.MAX_VALUE);
  if (isRace && reached[index] <= state.time) return isTaken ? "Lost" : "Reached";
  if (isTaken) return arrival[index];
  return status === BLOCKED ? "Blocked" : isRace && isExit(index) ? "Exit" : "Open";
}

function tintCells() {
  const { looks, shades } = race.layers[state.layer];
  const perShade = (shades.length - 1) / (latest[state.layer] || 1);
  const wall = looks.Blocked.colour;
  for (const { top, left, image, canvas } of bands) {
    for (let row = 0, at = 0; row < image.height; row++) {
      for (let index = (top + row) * cols + left, col = 0; col < image.width; col++, index++) {
        const look = lookOf(index);
        const colour = typeof look === "string" ? looks[look].colour : shades[Math.min(shades.length - 1, Math.max(0, Math.round(look * perShade)))];
        const isBlocked = statusOf(index) === BLOCKED && look !== "Overrun";
        for (let part = 0; part < 3; part++) image.data[at++] = isBlocked ? (colour[part] + wall[part]) / 2 : colour[part];
        image.data[at++] = 255;
      }
    }
    canvas.getContext("2d").putImageData(image, 0, 0);
  }
}

function centreOf(index) {
  const [row, col] = placeOf(index);
  return [state.left + (col + 0.5) * state.zoom, state.top + (row + 0.5) * state.zoom];
}

/** Strokes the pen's path over a white border. */
function stroke(colour, width, border = 2.5) {
  for (const [style, lineWidth] of [["#fff", width + border], [colour, width]].slice(border ? 0 : 1)) {
    Object.assign(pen, { strokeStyle: style, lineWidth, lineCap: "round", lineJoin: "round" });
    pen.stroke();
  }
}

const routeWidth = () => Math.max(3, state.zoom * 0.12);

function drawRoute(cells, count, colour) {
  pen.beginPath();
  for (let step = 0; step < count; step++) {
    const goesStraight = step < count - 1 && cells[step + 1] - cells[step] === cells[step] - cells[step - 1];
    if (!goesStraight) pen.lineTo(...centreOf(cells[step]));
  }
  // A route that fills the map would hide it, if it were thickened.
  const isDense = state.zoom < 6 && cells.length > 2 * (rows + cols) && cells.length * 12 > rows * cols * state.zoom;
  if (isDense) stroke(colour, state.zoom * 0.3, 0);
  else stroke(colour, routeWidth());
}

function drawMarkers(walked) {
  const radius = Math.max(6, state.zoom * 0.18);
  const disc = (centre, fill) => {
    pen.beginPath();
    pen.arc(...centre, radius, 0, 2 * Math.PI);
    stroke(css(race.routeColour), radius * 0.7);
    pen.fillStyle = fill;
    pen.fill();
  };
  if (start !== null) disc(centreOf(start), "#fff");
  if (walked > 0) {
    const [x, y] = centreOf(escapeRoute[walked - 1]);
    const [down, right] = (state.time >= race.end && race.stepOff) || [0, 0];
    const runner = [x + (right * state.zoom) / 2, y + (down * state.zoom) / 2];
    pen.beginPath();
    pen.moveTo(x, y);
    pen.lineTo(...runner);
    stroke(css(race.routeColour), routeWidth(), 0);
    disc(runner, css(race.routeColour));
  }
  if (state.picked === null) return;

  const [[x, y], side] = [centreOf(state.picked), Math.max(10, state.zoom)];
  pen.beginPath();
  pen.rect(x - side / 2, y - side / 2, side, side);
  if (state.route.pinch !== null) {
    const [x, y] = centreOf(state.route.pinch);
    for (const slant of [-radius, radius]) {
      pen.moveTo(x - radius, y - slant);
      pen.lineTo(x + radius, y + slant);
    }
  }
  stroke(css(race.ink), Math.max(2, radius * 0.3));
}

function drawGrid() {
  const [width, height] = [cols * state.zoom, rows * state.zoom];
  const lines = (origin, length, most, draw) => {
    const first = origin < 0 ? origin % state.zoom : origin;
    for (let at = first; at <= Math.min(most, origin + length + 0.5); at += state.zoom) draw(Math.round(at));
  };
  pen.fillStyle = "rgb(26 30 38 / 14%)";
  lines(state.left, width, canvas.clientWidth, (x) => pen.fillRect(x, state.top, 1, height));
  lines(state.top, height, canvas.clientHeight, (y) => pen.fillRect(state.left, y, width, 1));
}

function paint() {
  const scene = state.layer === "Race" ? `${state.time}` : state.layer;
  if (scene !== tinted) tintCells();
  tinted = scene;

  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, { imageSmoothingEnabled: state.zoom < 2, imageSmoothingQuality: "high" });
  for (const { top, left, canvas } of bands) {
    const [width, height] = [canvas.width, canvas.height].map((cells) => Math.max(1, cells * state.zoom));
    pen.drawImage(canvas, state.left + left * state.zoom, state.top + top * state.zoom, width, height);
  }
  if (state.zoom >= 12) drawGrid();

  const walked = state.layer === "Race" ? routeTimes.findLastIndex((time) => time <= state.time) + 1 : 0;
  drawRoute(escapeRoute, walked, css(race.routeColour));
  if (state.picked !== null && statusOf(state.picked) >= DEADLINE) {
    drawRoute(state.route.cells, state.route.cells.length, css(race.ink));
  }
  drawMarkers(walked);
}
