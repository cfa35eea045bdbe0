#pragma once

// The ways in which frameworks put code and its results into a conversation. Calls of tools count in all of them.

#include "formats/readers.h"

namespace gatewalk::formats {

/// The tags that the hints name.
Runs readOwnTags(Messages messages, const Hints& hints);
Runs readSmolagentsChat(Messages messages, const Hints& hints);
Runs readBiomni(Messages messages, const Hints& hints);
Runs readCodeAct(Messages messages, const Hints& hints);
Runs readAutoGen(Messages messages, const Hints& hints);
Runs readReTool(Messages messages, const Hints& hints);
Runs readDeepAnalyze(Messages messages, const Hints& hints);
Runs readRStar(Messages messages, const Hints& hints);
Runs readShellFences(Messages messages, const Hints& hints);
Runs readWrittenCalls(Messages messages, const Hints& hints);
Runs readToolCalls(Messages messages, const Hints& hints);
/// Code in a fence or in any of the usual tags, if a result follows it.
Runs readIntegratedReasoning(Messages messages, const Hints& hints);
/// Each Python fence, with a result or without.
Runs readFences(Messages messages, const Hints& hints);
/// Replies that are nothing but Python, each answered by its result.
Runs readBareCode(Messages messages, const Hints& hints);
/// Messages without any code.
Runs readPlainChat(Messages messages, const Hints& hints);

} // namespace gatewalk::formats
