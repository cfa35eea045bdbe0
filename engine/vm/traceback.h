#pragma once

// What the `standard` profile tells the model when a step fails, in the form that it knows from CPython.

#include "runtime/errors.h"

#include <string>

namespace gatewalk::policy {
struct Block;
}
namespace gatewalk::syntax {
class Source;
struct SyntaxError;
} // namespace gatewalk::syntax

namespace gatewalk::vm {

std::string formatTraceback(runtime::Error* error);
std::string formatRefusal(const policy::Block& block, runtime::Place place);
std::string formatSyntaxError(const syntax::SyntaxError& error, const syntax::Source& source);

} // namespace gatewalk::vm
