#pragma once

#include "policy/block.h"
#include "policy/quirks.h"
#include "syntax/source.h"

#include <nlohmann/json_fwd.hpp>

namespace gatewalk::cli {

using Json = nlohmann::ordered_json;

/// On one line. Lone surrogates and other invalid UTF-8 become U+FFFD.
std::string jsonText(const Json& value);
/// Writes that line to standard output.
void printJsonLine(const Json& value);

/// Adds `line`, `column`, `end_line` and `end_column`, which are 1 without a source.
void addPlace(Json& object, const syntax::Source* source, syntax::Range range);

Json toJson(const policy::Fix& fix);
Json toJson(const policy::Block& block, const syntax::Source* source);
Json toJson(const policy::Quirk& quirk, const syntax::Source* source);

} // namespace gatewalk::cli
