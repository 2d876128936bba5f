// The lesson's maps.

/** @type {{name: string, text: string, moral: string}[]} */
export const TRAPS = [
  {
    name: "The method",
    text: "5 6\n######\n#F...#\n#..J.#\n#.#..#\n####.#\n",
    moral: "Search twice. The first search finds when the hazard reaches each cell. The second moves the runner, only into cells that it reaches first.",
  },
  {
    name: "A tie",
    text: "3 5\n##.##\n#J.F#\n#####\n",
    moral: "A tie loses. The runner's time must be less than the hazard's, not equal to it.",
  },
  {
    name: "No fire",
    text: "3 3\n###\n#J.\n###\n",
    moral: "There may be no fire. A cell that is never reached needs a time larger than any other, not 0 or −1.",
  },
  {
    name: "Many fires",
    text: "3 7\n#.###.#\nF..J..F\n#######\n",
    moral: "There may be many fires. All of them go into the queue before the search begins.",
  },
  {
    name: "On the edge",
    text: "1 2\nJF\n",
    moral: "The runner may start on the edge. Look for the edge when a cell leaves the queue, and the start is covered too.",
  },
  {
    name: "The den",
    text: "3 4\n*D.X\nXX.X\nXX.S\n",
    moral: "In Escape, the water never enters the den, so it cannot pass through it either.",
  },
  {
    name: "Columns first",
    text: "2\n4 3\n####\n#*@.\n####\n3 3\n###\n#@#\n###\n",
    moral: "In Baekjoon 5427, a size gives the columns first. Each case needs fresh times and an empty queue.",
  },
];
