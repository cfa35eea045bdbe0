#pragma once

#include "modules/time/calendar.h"

#include <optional>
#include <string_view>

namespace gatewalk::modules::time {

/// What ISO 8601 text says. Its fields are not yet checked.
struct IsoMoment {
    Fields fields;
    std::optional<int64_t> offset;
};

/// Takes a date off the front of `text`.
std::optional<Fields> takeIsoDate(std::string_view& text);
/// All of `text` as a time on `date`.
std::optional<IsoMoment> parseIsoTime(std::string_view text, const Fields& date);

} // namespace gatewalk::modules::time
