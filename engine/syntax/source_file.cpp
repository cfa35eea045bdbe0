#include "syntax/source_file.h"

#include "base/files.h"
#include "base/strings.h"
#include "base/utf8.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

namespace gatewalk::syntax {

std::optional<std::string> whyNotText(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        return "it is UTF-16 text; save it as UTF-8";
    if (const size_t nul = bytes.find('\0'); nul != std::string_view::npos)
        return fmt::format("it is a binary file, not text (null byte at offset {})", nul);
    const std::optional<size_t> invalid = utf8::firstInvalidByte(bytes);
    if (!invalid)
        return std::nullopt;
    const auto line = std::count(bytes.begin(), bytes.begin() + *invalid, '\n') + 1;
    const std::string_view rest = bytes.substr(*invalid);
    if (rest.size() < utf8::width(rest[0]) && std::all_of(rest.begin() + 1, rest.end(), utf8::isContinuation))
        return fmt::format("it is cut off in the middle of a UTF-8 character, on line {}", line);
    return fmt::format("it is not UTF-8 text (byte 0x{:02X} on line {}); it is binary or in another encoding",
                       static_cast<unsigned char>(rest[0]), line);
}

Source readSourceFile(const std::string& path) {
    const std::string name = path == "-" ? "<stdin>" : path;
    std::error_code hasNoSize;
    if (const auto size = std::filesystem::file_size(path, hasNoSize); !hasNoSize && size > kMaxSourceBytes)
        throw files::FileError(fmt::format("cannot read {}: {}", name, kSourceTooLarge));
    const std::string bytes = files::read(path);
    if (const std::optional<std::string> cause = whyNotText(bytes))
        throw files::FileError(fmt::format("cannot read {}: {}", name, *cause));
    std::string_view text = bytes;
    strings::consume(text, "\xEF\xBB\xBF");
    return {name, std::string(text)};
}

} // namespace gatewalk::syntax
