#include "guards/text.h"

#include "base/strings.h"
#include "base/utf8.h"

namespace gatewalk::guards {

std::string lowerAscii(std::string_view text) {
    std::string lower(text);
    for (char& c : lower)
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

std::string quote(std::string_view text) {
    constexpr size_t kLongest = 160;
    const std::string_view start = text.substr(0, utf8::offsetOf(text, kLongest));
    return "'" + strings::replaceAll(start, "\n", "\\n") + (start.size() < text.size() ? "...'" : "'");
}

} // namespace gatewalk::guards
