#pragma once

#include "modules/re/translate.h"

#include <array>
#include <span>

struct pcre2_real_code_8;

namespace gatewalk::modules::re {

enum class Anchoring { Search, Start, Whole };

struct Attempt {
    std::string_view subject;
    bool narrow; ///< Whether each character of `subject` is one byte.
    size_t start;
    Anchoring anchoring;
    bool mustAdvance = false; ///< Refuses an empty match at `start`.
};

constexpr size_t kUnset = ~size_t{0};

/// Runs one translated pattern with PCRE2, within the time and memory limits.
class Matcher {
public:
    explicit Matcher(Translation translation) : m_translation(std::move(translation)) {}
    Matcher(const Matcher&) = delete;
    Matcher& operator=(const Matcher&) = delete;
    ~Matcher();

    const Translation& translation() const { return m_translation; }

    /// The start and end, in bytes, of the match and then of each group; empty without a match. Valid until the next
    /// match on this thread.
    std::span<const size_t> match(const Attempt& attempt);

private:
    struct Compiled {
        pcre2_real_code_8* code;
        bool isNative; ///< False where the system allows no just-in-time compiler.
    };

    const Compiled& compiledFor(const Attempt& attempt, bool polling);
    int run(const Attempt& attempt, size_t start, bool polling);

    Translation m_translation;
    /// Compiled on first use: by anchoring, then subject width, then polling.
    std::array<Compiled, 12> m_compiled{};
};

} // namespace gatewalk::modules::re
