#include "base/regex.h"

#include "base/strings.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>

namespace gatewalk {
namespace {

PCRE2_SPTR bytesOf(std::string_view text) {
    return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

} // namespace

Regex::Regex(std::string_view pattern, Options options) {
    const uint32_t flags = PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF | PCRE2_ALT_BSUX |
                           (options.ignoresCase ? PCRE2_CASELESS : 0) |
                           (options.isWhole ? PCRE2_ANCHORED | PCRE2_ENDANCHORED : 0);
    int error = 0;
    PCRE2_SIZE offset = 0;
    m_code.reset(pcre2_compile(bytesOf(pattern), pattern.size(), flags, &error, &offset, nullptr), pcre2_code_free);
    if (m_code)
        return;
    std::array<PCRE2_UCHAR, 256> message{};
    pcre2_get_error_message(error, message.data(), message.size());
    m_error = reinterpret_cast<const char*>(message.data());
}

Regex::Result Regex::search(std::string_view text) const {
    if (!m_code)
        return Result::Absent;
    const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> data(pcre2_match_data_create(1, nullptr),
                                                                              pcre2_match_data_free);
    const int status = pcre2_match(m_code.get(), bytesOf(text), text.size(), 0, 0, data.get(), nullptr);
    if (status >= 0)
        return Result::Found;
    return status == PCRE2_ERROR_NOMATCH ? Result::Absent : Result::GaveUp;
}

std::string Regex::escape(std::string_view text) {
    std::string pattern;
    for (const char c : text) {
        if (strings::contains(R"(\^$.|?*+()[]{})", {&c, 1}))
            pattern += '\\';
        pattern += c;
    }
    return pattern;
}

} // namespace gatewalk
