// For each line of "CUTOFF WORD CANDIDATE...", prints the close matches on one line.

#include "policy/close_matches.h"

#include <iostream>
#include <iterator>
#include <sstream>

int main() {
    for (std::string line; std::getline(std::cin, line); std::cout << '\n') {
        std::istringstream fields(line);
        double cutoff = 0;
        std::string word;
        fields >> cutoff >> word;
        const std::vector<std::string> candidates(std::istream_iterator<std::string>(fields), {});
        for (const std::string& match : gatewalk::policy::closeMatches(word, candidates, 3, cutoff))
            std::cout << match << ' ';
    }
}
