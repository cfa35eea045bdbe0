#include "rpc/json_rpc.h"

#include <nlohmann/json.hpp>

namespace gatewalk::rpc {

Error errorFor(const std::exception& thrown, ErrorCode otherwise) {
    if (const auto* error = dynamic_cast<const Error*>(&thrown))
        return *error;
    return {dynamic_cast<const Json::exception*>(&thrown) ? ErrorCode::InvalidParams : otherwise, thrown.what()};
}

Error unreadableMessage() {
    return {ErrorCode::ParseError, "a message is badly framed, too large, nested too deeply, or not JSON in UTF-8"};
}

} // namespace gatewalk::rpc
