#pragma once

// The known ways in which smolagents departs from Python.

#include "syntax/range.h"

#include <optional>
#include <string>
#include <string_view>

namespace gatewalk::policy {

enum class QuirkId : uint8_t;
enum class Trait : uint8_t;

struct QuirkInfo {
    std::string_view id;
    /// The program goes on with another result; otherwise smolagents refuses what Python runs.
    bool isSilent;
    /// One sentence each.
    std::string_view smolagents;
    std::string_view python;
    /// A release has the quirk if it has the trait `with` and lacks the trait `without`.
    std::optional<Trait> with;
    std::optional<Trait> without;
};

const QuirkInfo* findQuirk(std::string_view id);

/// A place where a program meets a quirk.
struct Quirk {
    /// From the catalogue.
    std::string_view id;
    syntax::Range range;
    std::string message;
};

} // namespace gatewalk::policy
