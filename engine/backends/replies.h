#pragma once

// What a service or the driver answers, in which any part may be missing or of another type.

#include "base/json.h"
#include "rpc/http.h"

#include <cstdint>
#include <vector>

namespace gatewalk::backends {

/// Empty or 0 unless the member is there with that type.
const std::vector<SortedJson>& itemsOf(const SortedJson& object, std::string_view key);
int64_t integerOf(const SortedJson& object, std::string_view key);

/// "status 404: no such image", from a service's error.
std::string complaintOf(const rpc::HttpResponse& response);

} // namespace gatewalk::backends
