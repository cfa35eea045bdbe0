#pragma once

#include "host/loans.h"
#include "host/pins.h"
#include "host/previews.h"
#include "host/twins.h"

namespace gatewalk::host {

/// All that one interpreter has to do with its worker.
struct Link {
    Link(bool keepsPreviews, bool mayRepeatWrites, workspace::JournaledFiles& files)
        : conversation(mayRepeatWrites, files), previews(conversation, objects, keepsPreviews) {}

    Conversation conversation;
    ObjectTable objects;
    Twins twins;
    Loans loans;
    Pins pins;
    Previews previews;
    std::chrono::steady_clock::time_point nextCollection;
};

} // namespace gatewalk::host
