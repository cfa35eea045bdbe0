#include "backends/fields.h"

#include "base/strings.h"
#include "base/utf8.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <random>

namespace gatewalk::backends {

const Json& field(const Json& object, const char* key) {
    static const Json kMissing;
    const auto found = object.find(key);
    return found == object.end() ? kMissing : *found;
}

const std::vector<Json>& itemsOf(const Json& list) {
    static const std::vector<Json> kNone;
    return list.is_array() ? list.get_ref<const Json::array_t&>() : kNone;
}

std::string textOf(const Json& text) {
    return text.is_string() ? text.get<std::string>() : "";
}

int64_t integerOf(const Json& number) {
    return number.is_number_integer() ? number.get<int64_t>() : 0;
}

Json parseJson(std::string_view text) {
    return Json::parse(text, nullptr, false);
}

std::string jsonText(const Json& value) {
    return value.dump(-1, ' ', true, Json::error_handler_t::replace);
}

std::string complaintOf(const rpc::HttpResponse& response) {
    const std::string message = textOf(field(parseJson(response.body), "message"));
    const std::string_view said = strings::trim(message.empty() ? response.body : message).substr(0, 1000);
    return fmt::format("status {}{}{}", response.status, said.empty() ? "" : ": ", utf8::validText(said));
}

std::string randomName() {
    std::random_device device;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", device(), device(), device(), device());
}

} // namespace gatewalk::backends
