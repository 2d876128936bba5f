/* A right solution to the five problems that ask for an escape. Compile it with the rule set's
 * name defined, as in -Dboj_4179. The tests make wrong ones from it, one edit each. */
#include <stdio.h>

#if defined boj_3055
enum { WALL = 'X', RUNNER = 'S', SOURCE = '*' };
#define FAILURE "KAKTUS"
#elif defined boj_5427
enum { WALL = '#', RUNNER = '@', SOURCE = '*' };
#define FAILURE "IMPOSSIBLE"
#elif defined cses_1194
enum { WALL = '#', RUNNER = 'A', SOURCE = 'M' };
#define FAILURE "NO"
#else
enum { WALL = '#', RUNNER = 'J', SOURCE = 'F' };
#define FAILURE "IMPOSSIBLE"
#endif

enum { SIDE = 1000, NEVER = 1 << 30 };
static char map[SIDE][SIDE], came[SIDE][SIDE], route[SIDE * SIDE + 1];
static int fire[SIDE][SIDE], dist[SIDE][SIDE], queue[SIDE * SIDE][2];
static int rows, cols, head, tail;
static const int DOWN[] = {-1, 1, 0, 0, 1, 1, -1, -1}, RIGHT[] = {0, 0, -1, 1, 1, -1, 1, -1};

static void push(int r, int c) { queue[tail][0] = r, queue[tail++][1] = c; }
static int inside(int r, int c) { return r >= 0 && r < rows && c >= 0 && c < cols; }

static void spread(void) {
    head = tail = 0;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) {
            fire[r][c] = NEVER;
            if (map[r][c] == SOURCE) fire[r][c] = 0, push(r, c);
        }
    while (head < tail) {
        int r = queue[head][0], c = queue[head++][1];
        for (int way = 0; way < 4; way++) {
            int nr = r + DOWN[way], nc = c + RIGHT[way];
            if (!inside(nr, nc) || map[nr][nc] == WALL || map[nr][nc] == 'D' || fire[nr][nc] != NEVER) continue;
            fire[nr][nc] = fire[r][c] + 1, push(nr, nc);
        }
    }
}

/* Prints the answer, if this cell is a way out. */
static int finish(int r, int c) {
#if defined boj_3055
    return map[r][c] == 'D' && printf("%d\n", dist[r][c]);
#else
    if (r != 0 && c != 0 && r != rows - 1 && c != cols - 1) return 0;
#if defined cses_1194
    int length = dist[r][c];
    for (int move = length - 1; move >= 0; move--) {
        int way = came[r][c];
        route[move] = "UDLR"[way], r -= DOWN[way], c -= RIGHT[way];
    }
    return printf("YES\n%d\n%s\n", length, route);
#else
    return printf("%d\n", dist[r][c] + 1);
#endif
#endif
}

static void run(void) {
    head = tail = 0;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) {
            dist[r][c] = -1;
            if (map[r][c] == RUNNER) dist[r][c] = 0, push(r, c);
        }
    while (head < tail) {
        int r = queue[head][0], c = queue[head++][1];
        if (finish(r, c)) return;
        for (int move = 0; move < 4; move++) {
            int nr = r + DOWN[move], nc = c + RIGHT[move];
            if (!inside(nr, nc) || dist[nr][nc] >= 0 || WALL == map[nr][nc]) continue;
            if (dist[r][c] + 1 >= fire[nr][nc]) continue;
            dist[nr][nc] = dist[r][c] + 1, came[nr][nc] = move, push(nr, nc);
        }
    }
    puts(FAILURE);
}

int main(void) {
    int cases = 1;
#if defined boj_5427 || defined uva_11624
    if (scanf("%d", &cases) != 1) return 1;
#endif
    while (cases--) {
#if defined boj_5427
        if (scanf("%d %d", &cols, &rows) != 2) return 1;
#else
        if (scanf("%d %d", &rows, &cols) != 2) return 1;
#endif
        for (int r = 0; r < rows; r++)
            for (int c = 0; c < cols; c++)
                if (scanf(" %c", &map[r][c]) != 1) return 1;
        spread();
        run();
    }
}
