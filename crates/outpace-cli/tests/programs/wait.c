/* A right solution to the two problems that ask for the longest wait, by bisection. Compile it
 * with -Dleetcode_2258 or -Dioi_mecho. The tests make wrong ones from it, one edit each. */
#include <stdio.h>

enum { CELLS = 800 * 800, NEVER = 1 << 30 };
static char map[CELLS];
static int fire[CELLS], dist[CELLS], queue[CELLS];
static int rows, cols, pace = 1, start, goal;

static int beside(int at, int way) {
    int r = at / cols + (way == 0) - (way == 1), c = at % cols + (way == 2) - (way == 3);
    return r < 0 || r >= rows || c < 0 || c >= cols || map[r * cols + c] == 'T' ? -1 : r * cols + c;
}

static void spread(void) {
    int head = 0, tail = 0;
    for (int at = 0; at < rows * cols; at++) {
        fire[at] = NEVER;
        if (map[at] == 'H') fire[at] = 0, queue[tail++] = at;
    }
    while (head < tail)
        for (int at = queue[head++], way = 0; way < 4; way++) {
            int next = beside(at, way);
            if (next >= 0 && fire[next] == NEVER && map[next] != 'D') fire[next] = fire[at] + 1, queue[tail++] = next;
        }
}

static int escapes(int wait) {
    if (wait >= fire[start]) return 0;
    int head = 0, tail = 0;
    for (int at = 0; at < rows * cols; at++) dist[at] = -1;
    dist[start] = 0, queue[tail++] = start;
    while (head < tail)
        for (int at = queue[head++], way = 0; way < 4; way++) {
            int next = beside(at, way), time = wait + (dist[at] + 1) / pace;
            if (next < 0 || dist[next] >= 0) continue;
            if (next == goal && time <= fire[next]) return 1;
            if (time < fire[next]) dist[next] = dist[at] + 1, queue[tail++] = next;
        }
    return 0;
}

int main(void) {
    int cells = 0;
#if defined ioi_mecho
    if (scanf("%d %d", &rows, &pace) != 2) return 1;
    for (cols = rows; scanf(" %c", &map[cells]) == 1; cells++) {
        if (map[cells] == 'M') start = cells;
        if (map[cells] == 'D') goal = cells;
    }
#else
    for (int letter; (letter = getchar()) != EOF;) {
        if (letter >= '0' && letter <= '2') map[cells++] = "GHT"[letter - '0'];
        if (letter == ']' && !cols) cols = cells;
    }
    rows = cells / cols, goal = cells - 1;
#endif
    spread();
    int safe = -1, late = cells + 1;
    while (late - safe > 1) {
        int wait = (safe + late) / 2;
        *(escapes(wait) ? &safe : &late) = wait;
    }
    printf("%d\n", safe == cells ? 1000000000 : safe);
}
