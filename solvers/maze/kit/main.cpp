// Find the way: agent 0 searches depth first, and the others halt. Can they share the work, and tell what they find?
#include <iostream>
#include <string>
#include <utility>
#include <vector>

// Rooms are two cells apart, with a door between them. The last move listed is followed first.
const char LETTER[] = "ULDR";
const int DOWN[] = {-1, 0, 1, 0}, RIGHT[] = {0, -1, 0, 1};

bool isOpen(int row, int column) {
    // std::endl flushes. Without that the judge never sees the question.
    std::cout << "? " << row << ' ' << column << std::endl;
    int answer;
    std::cin >> answer;
    return answer == 1;
}

int main() {
    int n, agents, me, longestMessage;
    std::cin >> n >> agents >> me >> longestMessage;
    if (me != 0) {
        std::cout << "halt" << std::endl;
        return 0;
    }

    std::vector<std::vector<int>> reachedBy(n + 1, std::vector<int>(n + 1, -1));
    std::vector<std::pair<int, int>> stack = {{1, 1}};
    reachedBy[1][1] = 0;
    while (reachedBy[n][n] < 0) {
        auto [row, column] = stack.back();
        stack.pop_back();
        for (int move = 0; move < 4; move++) {
            int r = row + 2 * DOWN[move], c = column + 2 * RIGHT[move];
            if (r < 1 || c < 1 || r > n || c > n || reachedBy[r][c] >= 0) continue;
            if (!isOpen(row + DOWN[move], column + RIGHT[move])) continue;
            reachedBy[r][c] = move;
            stack.push_back({r, c});
        }
    }

    std::string backwards;
    for (int row = n, column = n; row > 1 || column > 1;) {
        int move = reachedBy[row][column];
        backwards.append(2, LETTER[move]);
        row -= 2 * DOWN[move];
        column -= 2 * RIGHT[move];
    }
    std::cout << "! " << std::string(backwards.rbegin(), backwards.rend()) << std::endl;
}
