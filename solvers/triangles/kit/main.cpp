// Reconstruct the graph, one pair at a time, in about 15,000 questions. Can edges that you know save questions?
#include <iostream>
#include <map>
#include <set>
#include <string>
#include <vector>

const int N = 100;
std::map<std::set<int>, int> known;

int ask(int a, int b, int c) {
    std::set<int> triple = {a, b, c};
    if (!known.count(triple)) {
        // std::endl flushes. Without that the judge never sees the question.
        std::cout << "? " << a << ' ' << b << ' ' << c << std::endl;
        std::cin >> known[triple];
    }
    return known[triple];
}

// Take any three other vertices. Of the triangles among the five, the three with both a and b count the edge
// ab three times, and all else that they count can be taken away with the other seven.
int edge(int a, int b) {
    std::vector<int> others;
    for (int v = 1; v <= 5; v++)
        if (v != a && v != b) others.push_back(v);
    int c = others[0], d = others[1], e = others[2];
    int both = ask(a, b, c) + ask(a, b, d) + ask(a, b, e), one = 0;
    for (int v : {a, b}) one += ask(v, c, d) + ask(v, c, e) + ask(v, d, e);
    return (both - one / 2 + ask(c, d, e)) / 3;
}

int main() {
    std::string matrix;
    for (int a = 1; a <= N; a++) {
        matrix += '\n';
        for (int b = 1; b <= N; b++) matrix += a != b && edge(a, b) ? '1' : '0';
    }
    std::cout << '!' << matrix << std::endl;
}
