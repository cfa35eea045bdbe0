#include "backends/replies.h"

#include "base/strings.h"
#include "base/utf8.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace gatewalk::backends {

const std::vector<SortedJson>& itemsOf(const SortedJson& object, std::string_view key) {
    static const std::vector<SortedJson> kNone;
    const SortedJson& list = memberOf(object, key);
    return list.is_array() ? list.get_ref<const SortedJson::array_t&>() : kNone;
}

int64_t integerOf(const SortedJson& object, std::string_view key) {
    const SortedJson& number = memberOf(object, key);
    return number.is_number_integer() ? number.get<int64_t>() : 0;
}

std::string complaintOf(const rpc::HttpResponse& response) {
    const std::string message = textOf(parseJson<SortedJson>(response.body), "message");
    const std::string_view said = strings::trim(message.empty() ? response.body : message).substr(0, 1000);
    return fmt::format("status {}{}{}", response.status, said.empty() ? "" : ": ", utf8::validText(said));
}

} // namespace gatewalk::backends
