#pragma once

// How a recording spells a guard's refusal and a check's rejection.

#include "documents/json_writer.h"
#include "interpreter/journal.h"

namespace gatewalk::recording {

using namespace documents;

/// Null for none.
JsonText refusalJson(const policy::Block* block);
std::shared_ptr<const policy::Block> readRefusal(const Data& fields);

JsonText rejectionJson(const std::optional<interpreter::Rejection>& rejection);
std::optional<interpreter::Rejection> readRejection(const Data& fields, size_t codeSize);

} // namespace gatewalk::recording
