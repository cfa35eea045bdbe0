#pragma once

// Reading JSON that comes from outside, where any part may be missing or of another type.

#include "rpc/http.h"

#include <nlohmann/json_fwd.hpp>

namespace gatewalk::backends {

using Json = nlohmann::json;

/// Null, empty or 0 unless it is there with that type.
const Json& field(const Json& object, const char* key);
const std::vector<Json>& itemsOf(const Json& list);
std::string textOf(const Json& text);
int64_t integerOf(const Json& number);

Json parseJson(std::string_view text);
/// All ASCII, and on one line.
std::string jsonText(const Json& value);
/// "status 404: no such image", from a service's error.
std::string complaintOf(const rpc::HttpResponse& response);

/// 32 hex digits that nobody can guess.
std::string randomName();

} // namespace gatewalk::backends
