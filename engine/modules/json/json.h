#pragma once

#include "modules/support.h"

namespace gatewalk::modules::json {

/// Each takes its options from keywords that are named as in `json.loads` and `json.dumps`.
Value decode(Str* document, Args options);
Str* encode(Value value, Args options);
/// `decode_json_prefix(document, index, **options)`: the value that starts at `index`, and where it ends.
Value decodePrefix(Args args);

} // namespace gatewalk::modules::json
