#pragma once

// Regular expressions in settings and schemas, in PCRE2's syntax. Python's `re` module has its own translation.

#include <memory>
#include <string>
#include <string_view>

struct pcre2_real_code_8;

namespace gatewalk {

class Regex {
public:
    struct Options {
        bool ignoresCase = false;
        /// It must match all of a text.
        bool isWhole = false;
    };
    enum class Result : uint8_t { Found, Absent, GaveUp };

    Regex(std::string_view pattern, Options options);

    /// Why the pattern is not valid; empty if it is. One that is not valid finds nothing.
    const std::string& error() const { return m_error; }
    Result search(std::string_view text) const;

    /// The pattern that matches `text` itself.
    static std::string escape(std::string_view text);

private:
    std::shared_ptr<pcre2_real_code_8> m_code;
    std::string m_error;
};

} // namespace gatewalk
