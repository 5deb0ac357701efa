// Guess the string, one letter at a time: N + 1 questions. Can one question tell you about several letters?
#include <iostream>
#include <string>

int ask(const std::string& word) {
    // std::endl flushes. Without that the judge never sees the question.
    std::cout << "? " << word << std::endl;
    int answer;
    std::cin >> answer;
    return answer;
}

int main() {
    int n;
    std::cin >> n;
    std::string word(n, 'a'), secret;
    int base = ask(word);
    for (int i = 0; i < n; i++) {
        // If the letter here is d away from a, then it is 25 - d away from z.
        word[i] = 'z';
        secret += char('a' + (base + 25 - ask(word)) / 2);
        word[i] = 'a';
    }
    std::cout << "! " << secret << std::endl;
}
