#pragma once

// Writing text as a literal, as `repr` does.

#include "runtime/str.h"

namespace gatewalk::runtime {

/// Appends `\xe9`, `\u20ac` or `\U0001f600`.
void appendHexEscape(StrBuilder& out, char32_t c);
/// Appends a character as it stands between `quote`s in a literal, given whether it can be `shown` as it is.
void appendEscaped(StrBuilder& out, char32_t c, char quote, bool shown);
/// The quote that `repr` puts round this text.
char quoteFor(std::string_view text);
/// Appends what `repr` gives for a str with this text.
void appendQuoted(StrBuilder& out, std::string_view text);

} // namespace gatewalk::runtime
