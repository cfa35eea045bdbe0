#pragma once

// UTF-8, UTF-16, UTF-32, ASCII, Latin-1, Windows-1252 and unicode_escape, with the standard error handlers.

#include "runtime/str.h"

namespace gatewalk::runtime {

/// `encoding` and `errors` are arguments of `function`, and may be absent.
Vector<char> encodeText(Str* text, Value encoding, Value errors, std::string_view function);
Str* decodeText(std::string_view bytes, Value encoding, Value errors, std::string_view function);

/// Appends `\xe9`, `\u20ac` or `\U0001f600`.
void appendHexEscape(StrBuilder& out, char32_t c);
/// Appends a character as it stands between `quote`s in a literal, given whether it can be `shown` as it is.
void appendEscaped(StrBuilder& out, char32_t c, char quote, bool shown);
/// The quote that `repr` puts round this text.
char quoteFor(std::string_view text);

} // namespace gatewalk::runtime
