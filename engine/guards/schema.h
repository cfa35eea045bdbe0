#pragma once

// A tool's arguments against its JSON Schema. A binary value stands for one that JSON cannot hold, and has no type.

#include "base/json.h"
#include "policy/block.h"

namespace gatewalk::guards {

struct SchemaError {
    /// Such as "rows[0].n"; empty for the arguments as a whole.
    std::string path;
    /// The keyword that failed.
    std::string rule;
    /// What follows the path in a sentence: "must be at most 600".
    std::string complaint;
};
using SchemaErrors = std::vector<SchemaError>;

/// Reads arguments that a model sent as JSON text, or wrapped in `{"arguments": ...}`.
Json unpackArguments(const Json& schema, Json arguments);
/// Casts `arguments` in place where that loses nothing, and returns all that is wrong with them then.
SchemaErrors castAndValidate(const Json& schema, Json& arguments);

/// One refusal for all of `errors`, which is not empty.
policy::Block schemaBlock(std::string_view tool, const SchemaErrors& errors);

} // namespace gatewalk::guards
