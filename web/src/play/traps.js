// The lesson's maps.

import { message } from "../say.js";

/** @returns {{name: string, text: string, moral: string}[]} */
export const traps = () => [
  {
    name: message("trap-method", "The method"),
    text: "5 6\n######\n#F...#\n#..J.#\n#.#..#\n####.#\n",
    moral: message("moral-method", "Search twice. The first search finds when the hazard reaches each cell. The second moves the runner, only into cells that it reaches first."),
  },
  {
    name: message("trap-tie", "A tie"),
    text: "3 5\n##.##\n#J.F#\n#####\n",
    moral: message("moral-tie", "A tie loses. The runner's time must be less than the hazard's, not equal to it."),
  },
  {
    name: message("trap-no-fire", "No fire"),
    text: "3 3\n###\n#J.\n###\n",
    moral: message("moral-no-fire", "There may be no fire. A cell that is never reached needs a time larger than any other, not 0 or −1."),
  },
  {
    name: message("trap-many-fires", "Many fires"),
    text: "3 7\n#.###.#\nF..J..F\n#######\n",
    moral: message("moral-many-fires", "There may be many fires. All of them go into the queue before the search begins."),
  },
  {
    name: message("trap-edge", "On the edge"),
    text: "1 2\nJF\n",
    moral: message("moral-edge", "The runner may start on the edge. Look for the edge when a cell leaves the queue, and the start is covered too."),
  },
  {
    name: message("trap-den", "The den"),
    text: "3 4\n*D.X\nXX.X\nXX.S\n",
    moral: message("moral-den", "In Escape, the water never enters the den, so it cannot pass through it either."),
  },
  {
    name: message("trap-columns-first", "Columns first"),
    text: "2\n4 3\n####\n#*@.\n####\n3 3\n###\n#@#\n###\n",
    moral: message("moral-columns-first", "In Baekjoon 5427, a size gives the columns first. Each case needs fresh times and an empty queue."),
  },
];
