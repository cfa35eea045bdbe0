#pragma once

// What a file says about a run besides its steps. Projects choose their own keys for this, so the common ones are
// tried.

#include "formats/vocabulary.h"

namespace gatewalk::formats {

/// Seconds since 1970, from a count of seconds or of their fractions, or from an ISO 8601 date. UTC if it names no
/// zone.
std::optional<double> timeOf(const Data& time);

struct Period {
    std::optional<double> start;
    std::optional<double> seconds;
};

Period periodOf(const Data& node);
/// Fills what `usage` lacks from a reply, a step or a record.
void addUsage(const Data& node, ModelUsage& usage);

/// Fills what the run lacks from an object that holds it and no other.
void completeFromWrapper(Run& run, const Data& wrapper);
/// The same for an object that holds several.
void completeFromCollection(Run& run, const Data& collection);
/// Fills what it still lacks from its own steps.
void completeFromSteps(Run& run);
/// Fills what it lacks from another telling of the same run.
void completeFromTwin(Run& run, Run twin);

} // namespace gatewalk::formats
