// Two searches for Baekjoon 4179, with one mistake for `outpace check` to find.

#include <stdio.h>

enum { SIDE = 1000, NEVER = 1 << 30 };

int rows, cols, fire[SIDE][SIDE], runner[SIDE][SIDE], queue[SIDE * SIDE];
char maze[SIDE][SIDE + 1];

void search(char symbol, int times[SIDE][SIDE]) {
    int front = 0, back = 0;
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) {
            times[row][col] = maze[row][col] == symbol ? 0 : NEVER;
            if (maze[row][col] == symbol) queue[back++] = row * cols + col;
        }
    while (front < back) {
        int row = queue[front] / cols, col = queue[front] % cols, time = times[row][col] + 1;
        front++;
        for (int way = 0; way < 4; way++) {
            int y = row + (way == 0) - (way == 1), x = col + (way == 2) - (way == 3);
            if (y < 0 || y >= rows || x < 0 || x >= cols || maze[y][x] == '#') continue;
            if (times[y][x] == NEVER && (symbol == 'F' || time <= fire[y][x])) {
                times[y][x] = time;
                queue[back++] = y * cols + x;
            }
        }
    }
}

int main(void) {
    scanf("%d %d", &rows, &cols);
    for (int row = 0; row < rows; row++) scanf("%s", maze[row]);
    search('F', fire);
    search('J', runner);
    int best = NEVER;
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) {
            int is_edge = row == 0 || col == 0 || row == rows - 1 || col == cols - 1;
            if (is_edge && runner[row][col] < best) best = runner[row][col];
        }
    if (best == NEVER) puts("IMPOSSIBLE");
    else printf("%d\n", best + 1);
}
