#pragma once

// Readable output. Text from users passes through `harmless`, so that it cannot steer the terminal.

#include "policy/explanation.h"
#include "policy/quirks.h"
#include "syntax/source.h"

#include <cstdio>

namespace gatewalk::cli {

enum class Style : uint8_t { Plain, Bold, Dim, Red, Yellow, Green, Blue };
enum class Severity : uint8_t { Error, Warning, Hint };

/// A message about a place in some code.
struct Report {
    Severity severity = Severity::Error;
    /// Such as "gate/import" or "KeyError"; may be empty.
    std::string code;
    std::string message;
    /// Null if there is no place to show.
    const syntax::Source* source = nullptr;
    syntax::Range range;
    std::vector<std::string> suggestions;
    policy::Notes notes;
};

Report reportOf(const policy::Block& block, const syntax::Source* source);
Report reportOf(const policy::Quirk& quirk, const syntax::Source* source);

/// Spells out control characters other than line feed and tab, and those that reorder text, as in `\x1b`.
std::string harmless(std::string_view text);

/// Colours what it writes if the stream is a terminal and NO_COLOR is not set, or if FORCE_COLOR is.
class Terminal {
public:
    explicit Terminal(std::FILE* stream);

    bool isInteractive() const { return m_isInteractive; }
    /// Writes `harmless(text)`.
    const Terminal& write(std::string_view text, Style style = Style::Plain) const;
    /// "gatewalk: error: ...", on a line of its own.
    void message(Severity severity, std::string_view text) const;
    /// The heading, the place, the source line with a caret range, and the notes; then an empty line.
    void report(const Report& report) const;
    /// Only the source line and the caret range.
    void excerpt(const syntax::Source& source, syntax::Range range, Style style) const;

private:
    std::FILE* m_stream;
    bool m_isInteractive;
    bool m_hasColour;
};

} // namespace gatewalk::cli
