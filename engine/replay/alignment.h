#pragma once

// Finds tools' results in a recorded text. The code has run with a placeholder for each result, so its output is a
// template, and what the recording has in place of a placeholder is that result:
//
//     Found: ‹unknown·1·0›; then ‹unknown·1·1›.
//     Found: green tea; then rice.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gatewalk::replay {

struct CallId {
    int step = 0;
    /// How many calls came before it in the step.
    size_t index = 0;

    auto operator<=>(const CallId&) const = default;
};

/// What every placeholder starts with.
constexpr std::string_view kPlaceholderStart = "‹unknown·";
/// What the code gets for a result that nothing has shown.
std::string placeholderFor(CallId call);

/// The message of a tool's exception that the code caught and did not show.
constexpr std::string_view kUnshownMessage = "‹unknown›";

/// What the recording has where a placeholder was shown.
struct Sighting {
    std::string text;
    /// It was shown by `repr`, so `text` is a Python literal.
    bool isLiteral = false;
};

/// The Python literal that `text` is from end to end, if it is one.
std::optional<Sighting> asLiteral(std::string_view text, bool isWrapped);

using Alignment = std::map<CallId, Sighting>;

/// What may differ in the text between placeholders.
enum class Slack : uint8_t { None, Space, SpaceAndDigits };

/// Up to `most` ways in which `recorded` fits `shown`, the likeliest first. `isWrapped` if a console broke its lines.
std::vector<Alignment> align(std::string_view recorded, std::string_view shown, Slack slack, bool isWrapped,
                             size_t most);
/// The candidates for the first placeholder alone. Use it where the rest of the text may have been computed from that
/// result, and so cannot be fitted yet. With `mayVary`, only the line after the placeholder is relied on.
std::vector<Alignment> alignFirst(std::string_view recorded, std::string_view shown, bool isWrapped, bool mayVary);

/// For each gap between `pieces`, whether it is the same part of `text` in every way of fitting them.
std::vector<bool> fixedGaps(std::string_view text, const std::vector<std::string>& pieces);

} // namespace gatewalk::replay
