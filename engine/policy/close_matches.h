#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gatewalk::policy {

/// Exactly `difflib.get_close_matches`: the best `count` candidates that are at least `cutoff` alike, best first.
std::vector<std::string> closeMatches(std::string_view word, std::span<const std::string_view> candidates,
                                      size_t count = 3, double cutoff = 0.6);
std::vector<std::string> closeMatches(std::string_view word, std::span<const std::string> candidates, size_t count = 3,
                                      double cutoff = 0.6);

} // namespace gatewalk::policy
