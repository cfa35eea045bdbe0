#include "base/uri.h"

#include "base/strings.h"
#include "base/unicode.h"

#include <fmt/core.h>

namespace gatewalk::uri {

std::string encodePath(std::string_view path) {
    std::string encoded;
    for (const char& c : path) {
        if (unicode::isAsciiAlpha(c) || unicode::isAsciiDigit(c) || strings::contains("/-._~", {&c, 1}))
            encoded += c;
        else
            encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return encoded;
}

std::string encodeComponent(std::string_view text) {
    return strings::replaceAll(encodePath(text), "/", "%2F");
}

std::string fromPath(std::string_view path) {
    return "file://" + encodePath(path);
}

std::optional<std::string> toPath(std::string_view uri) {
    if (!strings::consume(uri, "file://localhost") && !strings::consume(uri, "file://") &&
        !strings::consume(uri, "file:"))
        return std::nullopt;
    std::string path;
    const auto digit = [&](size_t at) { return at < uri.size() ? unicode::asciiDigitValue(uri[at]) : 16; };
    for (size_t at = 0; at < uri.size(); ++at) {
        const bool isEscape = uri[at] == '%' && digit(at + 1) < 16 && digit(at + 2) < 16;
        path += isEscape ? static_cast<char>(digit(at + 1) * 16 + digit(at + 2)) : uri[at];
        at += isEscape ? 2 : 0;
    }
    return path.starts_with('/') ? std::optional(path) : std::nullopt;
}

} // namespace gatewalk::uri
