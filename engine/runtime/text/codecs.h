#pragma once

// UTF-8, UTF-16, UTF-32, ASCII, Latin-1, Windows-1252 and unicode_escape, with the standard error handlers.

#include "runtime/str.h"

namespace gatewalk::runtime {

/// `encoding` and `errors` are arguments of `function`, and may be absent.
Vector<char> encodeText(Str* text, Value encoding, Value errors, std::string_view function);
Str* decodeText(std::string_view bytes, Value encoding, Value errors, std::string_view function);

} // namespace gatewalk::runtime
