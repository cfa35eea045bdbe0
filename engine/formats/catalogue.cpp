#include "formats/catalogue.h"

#include "base/strings.h"
#include "formats/chat/conventions.h"

#include <algorithm>
#include <tuple>

namespace gatewalk::formats {

namespace {

template <class Input>
struct Reader {
    /// Those of its formats for `--format`, with spaces between. Empty if it only unpacks a conversation, whose format
    /// is then chosen in turn.
    std::string_view names;
    Runs (*read)(Input, const Hints&);
    /// It goes by looks that other texts have too, so it counts only if no stricter reader finds a result.
    bool isLoose = false;
};

// Of two that score alike, the earlier wins.

constexpr Reader<const Data&> kNodeReaders[] = {
    {"recording", readRecording},
    {"smolagents", readSmolagentsSteps},
    {"transformers-agents", readTransformersAgents},
    {"", readTrace},
    {"", readNotebook},
    {"", readInspectSample},
    {"", readChatGptExport},
    {"swe-agent", readSweAgent},
    {"", readRollout},
    {"rlm", readRlmLog},
    {"dspy", readDspyHistory},
    {"dspy", readDspyTrajectory},
    {"", readMessageList},
    {"code-output dspy", readCodeWithOutput, true},
    {"code-output", readCodeUnderPairedKeys, true},
    {"code-output", readCommandsWithOutput, true},
};

constexpr Reader<const MappedText&> kTextReaders[] = {
    {"smolagents", readSmolagentsConsole},
    {"transformers-agents", readTransformersConsole},
    {"", readAutoGenConsole},
    {"", readPrettyMessages},
    {"", readAgentExecutorLog},
    {"", readLangChainDebugLog},
    {"dspy", readDspyLog},
    {"", readGeminiProtobuf},
    {"", readAssistantStream},
    {"", readChatTemplate},
    {"", readPrintedValues, true},
    {"", readPlainText, true},
    {"", readLabelledText, true},
};

constexpr Reader<Messages> kMessageReaders[] = {
    {"", readOwnTags},
    {"smolagents transformers-agents", readSmolagentsChat},
    {"biomni", readBiomni},
    {"codeact mint", readCodeAct},
    {"autogen", readAutoGen},
    {"retool", readReTool},
    {"deepanalyze", readDeepAnalyze},
    {"rstar", readRStar},
    {"mini-swe-agent swe-agent", readShellFences},
    {"verl sharegpt react openhands", readWrittenCalls},
    {"tool-calls openai anthropic gemini langchain pydantic-ai autogen inspect chatgpt claude-code codex atif "
     "openhands nanobot mathcoder sharegpt otel langsmith",
     readToolCalls},
    {"tir", readIntegratedReasoning, true},
    {"markdown", readFences, true},
    {"chat", readBareCode, true},
    {"chat", readPlainChat, true},
};

/// The steps that have a result, and those that have code.
std::pair<size_t, size_t> scoreOf(const Runs& runs) {
    std::pair<size_t, size_t> score;
    for (const FoundRun& run : runs) {
        for (const Step& step : run.steps) {
            const bool hasResult =
                step.observation.text || step.observation.recorded() || (!step.calls.empty() && step.calls[0].result);
            score.first += hasResult ? 1 : 0;
            score.second += step.code ? 1 : 0;
        }
    }
    return score;
}

template <class Readers, class Input>
Runs readBest(const Readers& readers, const Input& input, const Hints& hints) {
    Runs best;
    for (const auto& reader : readers) {
        const bool isNamed = !hints.format.empty() && strings::isAmong(hints.format, reader.names);
        if ((!hints.format.empty() && !isNamed && !reader.names.empty()) || (reader.isLoose && scoreOf(best).first > 0))
            continue;
        if (Runs runs = reader.read(input, hints); !runs.empty() && (best.empty() || scoreOf(runs) > scoreOf(best)))
            best = std::move(runs);
    }
    return best;
}

} // namespace

Runs readBestOfNode(const Data& node, const Hints& hints) {
    // A recording says what it is, although the messages in it may read well by themselves.
    Runs recorded = hints.format.empty() ? readRecording(node, hints) : Runs();
    return recorded.empty() ? readBest(kNodeReaders, node, hints) : std::move(recorded);
}

Runs readBestOfText(const MappedText& text, const Hints& hints) {
    return readBest(kTextReaders, text, hints);
}

Runs readBestOfMessages(Messages messages, const Hints& hints) {
    return messages.empty() ? Runs() : readBest(kMessageReaders, messages, hints);
}

std::vector<std::string_view> formatNames() {
    std::vector<std::string_view> names;
    const auto add = [&](const auto& readers) {
        for (const auto& reader : readers) {
            for (std::string_view rest = reader.names; !rest.empty(); rest = strings::after(rest, " ").value_or(""))
                names.push_back(strings::before(rest, " "));
        }
    };
    add(kNodeReaders);
    add(kTextReaders);
    add(kMessageReaders);
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

} // namespace gatewalk::formats
