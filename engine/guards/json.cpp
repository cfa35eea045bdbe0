#include "guards/json.h"

#include "base/json_nesting.h"

#include <nlohmann/json.hpp>

namespace gatewalk::guards {

Json parseJson(std::string_view text) {
    return nestsTooDeeply(text) ? Json(Json::value_t::discarded) : Json::parse(text, nullptr, false);
}

std::string dumpJson(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

const Json& memberOf(const Json& object, std::string_view key) {
    static const Json kNull;
    const auto found = object.find(key);
    return found == object.end() ? kNull : *found;
}

std::string textOf(const Json& object, std::string_view key) {
    const Json& member = memberOf(object, key);
    return member.is_string() ? member.get<std::string>() : std::string();
}

} // namespace gatewalk::guards
