#pragma once

// One function for each layout. Each looks at just the node or the text that it is given, and returns no run if the
// shape is not its own. catalogue.h chooses between them, and search.h walks the tree.

#include "formats/found_run.h"

#include <span>

namespace gatewalk::formats {

struct Message;
using Messages = std::span<const Message>;

/// Whether the node is one of smolagents' steps, or its repr.
bool isActionStep(const Data& node);
/// Whether it has code beside its output.
bool holdsCode(const Data& node);
bool isCodeWithOutput(const Data& node);
/// Whether it is a line of the RLM library's log.
bool isRlmRecord(const Data& node);

Runs readRecording(const Data& node, const Hints& hints);
Runs readSmolagentsSteps(const Data& node, const Hints& hints);
Runs readTransformersAgents(const Data& node, const Hints& hints);
Runs readTrace(const Data& node, const Hints& hints);
Runs readNotebook(const Data& node, const Hints& hints);
Runs readMessageList(const Data& node, const Hints& hints);
Runs readInspectSample(const Data& node, const Hints& hints);
Runs readChatGptExport(const Data& node, const Hints& hints);
Runs readSweAgent(const Data& node, const Hints& hints);
Runs readRollout(const Data& node, const Hints& hints);
Runs readRlmLog(const Data& node, const Hints& hints);
Runs readDspyHistory(const Data& node, const Hints& hints);
Runs readDspyTrajectory(const Data& node, const Hints& hints);
Runs readCodeUnderPairedKeys(const Data& node, const Hints& hints);
Runs readCommandsWithOutput(const Data& node, const Hints& hints);
Runs readCodeWithOutput(const Data& node, const Hints& hints);

Runs readSmolagentsConsole(const MappedText& text, const Hints& hints);
Runs readTransformersConsole(const MappedText& text, const Hints& hints);
Runs readAutoGenConsole(const MappedText& text, const Hints& hints);
Runs readPrettyMessages(const MappedText& text, const Hints& hints);
Runs readAgentExecutorLog(const MappedText& text, const Hints& hints);
Runs readLangChainDebugLog(const MappedText& text, const Hints& hints);
Runs readPrintedValues(const MappedText& text, const Hints& hints);
Runs readAssistantStream(const MappedText& text, const Hints& hints);
Runs readGeminiProtobuf(const MappedText& text, const Hints& hints);
Runs readLabelledText(const MappedText& text, const Hints& hints);
Runs readDspyLog(const MappedText& text, const Hints& hints);
Runs readChatTemplate(const MappedText& text, const Hints& hints);
Runs readPlainText(const MappedText& text, const Hints& hints);

bool showsSmolagents(Messages messages);
Runs readSmolagentsMessages(Messages messages);

} // namespace gatewalk::formats
