#pragma once

// What can be said about an exception that has ended a step. None of these throws.

#include "runtime/errors.h"

#include <string>
#include <vector>

namespace gatewalk::policy {
struct Block;
}

namespace gatewalk::runtime {

/// The budget of an `Aside` that writes an exception's message.
constexpr uint64_t kOperationsForMessage = 100'000;

/// `str(error)`, cut to the limit on output.
std::string messageOf(Error* error);
/// Names close to the name, attribute, key, keyword or module that was not found, best first.
std::vector<std::string> suggestionsFor(Error* error);
/// The refusal of this step that the exception stands for, or null.
const policy::Block* refusalOf(const Error* error);
/// Its number in the step's log, from 1, or else 0.
size_t refusalNumberOf(const Error* error);

} // namespace gatewalk::runtime
