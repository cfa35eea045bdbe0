#pragma once

#include "formats/readers.h"

namespace gatewalk::formats {

/// The runs anywhere in a record, each once, completed with what the wrapper around it says.
Runs findRuns(const Data& record, const Hints& hints);
/// The runs in a log or a page of text.
Runs findRunsInText(const MappedText& text, const Hints& hints);

/// Adds those of `more` that do not tell one of `runs` again. In a list, that happens only as a history that grows.
void addWithoutRepeats(Runs& runs, Runs more, bool inList);
/// An agent that is given another task keeps its variables, so a run that needs those of the one before joins it.
void joinContinuations(Runs& runs);

} // namespace gatewalk::formats
