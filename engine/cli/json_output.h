#pragma once

#include "base/json.h"
#include "policy/block.h"
#include "policy/quirks.h"
#include "syntax/source.h"

namespace gatewalk::cli {

/// Writes it to standard output, as one line of ASCII.
void printJsonLine(const Json& value);

/// Adds `line`, `column`, `end_line` and `end_column`, which are 1 without a source.
void addPlace(Json& object, const syntax::Source* source, syntax::Range range);

Json toJson(const policy::Fix& fix);
Json toJson(const policy::Block& block, const syntax::Source* source);
Json toJson(const policy::Quirk& quirk, const syntax::Source* source);

} // namespace gatewalk::cli
