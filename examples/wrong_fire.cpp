// Two searches for Baekjoon 4179, with one mistake for `outpace check` to find.

#include <bits/stdc++.h>
using namespace std;

int main() {
    int rows, cols;
    cin >> rows >> cols;
    vector<string> maze(rows);
    for (auto &line : maze) cin >> line;

    auto search = [&](char symbol, auto may_enter) {
        vector times(rows, vector(cols, INT_MAX));
        queue<pair<int, int>> cells;
        for (int row = 0; row < rows; row++)
            for (int col = 0; col < cols; col++)
                if (maze[row][col] == symbol) times[row][col] = 0, cells.push({row, col});
        for (; !cells.empty(); cells.pop()) {
            auto [row, col] = cells.front();
            int time = times[row][col] + 1;
            for (auto [y, x] : {pair{row - 1, col}, {row + 1, col}, {row, col - 1}, {row, col + 1}}) {
                bool is_open = y >= 0 && y < rows && x >= 0 && x < cols && maze[y][x] != '#';
                if (is_open && times[y][x] == INT_MAX && may_enter(y, x, time))
                    times[y][x] = time, cells.push({y, x});
            }
        }
        return times;
    };
    auto fire = search('F', [](int, int, int) { return true; });
    auto runner = search('J', [&](int y, int x, int time) { return time <= fire[y][x]; });

    int best = INT_MAX;
    for (int row = 0; row < rows; row++) best = min({best, runner[row][0], runner[row][cols - 1]});
    for (int col = 0; col < cols; col++) best = min({best, runner[0][col], runner[rows - 1][col]});
    if (best == INT_MAX) cout << "IMPOSSIBLE\n";
    else cout << best + 1 << "\n";
}
