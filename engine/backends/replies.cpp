#include "backends/replies.h"

#include "base/strings.h"
#include "base/utf8.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace gatewalk::backends {

const std::vector<Json>& itemsOf(const Json& object, std::string_view key) {
    static const std::vector<Json> kNone;
    const Json& list = memberOf(object, key);
    return list.is_array() ? list.get_ref<const Json::array_t&>() : kNone;
}

int64_t integerOf(const Json& object, std::string_view key) {
    const Json& number = memberOf(object, key);
    return number.is_number_integer() ? number.get<int64_t>() : 0;
}

std::string complaintOf(const rpc::HttpResponse& response) {
    const std::string message = textOf(parseJson<Json>(response.body), "message");
    const std::string_view said = strings::trim(message.empty() ? response.body : message).substr(0, 1000);
    return fmt::format("status {}{}{}", response.status, said.empty() ? "" : ": ", utf8::validText(said));
}

} // namespace gatewalk::backends
