#include "gui/core/continuation.h"

#include "formats/reader.h"
#include "tools/discovery.h"

#include <QTemporaryDir>

#include <fmt/core.h>

namespace gatewalk::gui {

namespace {

class RoundCounter final : public agent::RunListener {
public:
    explicit RoundCounter(const tools::Warn& say) : m_say(say) {}

    void asking(int round) override { m_say(fmt::format("Asking the model, round {}", round)); }
    void retrying(const std::string& why) override { m_say(why); }
    void replied(const std::string& /*reply*/) override { hasReplied = true; }
    void finished(const agent::Round& /*round*/) override {}

    bool hasReplied = false;

private:
    const tools::Warn& m_say;
};

} // namespace

transcript::Run continueRun(const Continuation& wanted, const Viewpoint& viewpoint, const tools::Warn& say,
                            const tools::Warn& warn, const tools::Ask& ask) {
    const RunEntry& entry = *wanted.entry;
    replay::ReplayOptions options = optionsFor(entry, viewpoint);
    options.cancelled = wanted.endpoint.cancelled;
    options.keepsPreviews = true;
    const agent::Branch branch = agent::branchOf(*entry.run, options, wanted.lastStep, wanted.message);
    if (!branch.caveats.empty())
        warn("The state may not be the recorded one: " + branch.caveats.front());

    const QTemporaryDir folder;
    const agent::Task task{.policy = entry.governedBy(viewpoint.draft),
                           .maxRounds = wanted.maxRounds,
                           .recording = folder.filePath("run.jsonl").toStdString()};
    const auto registry = wanted.callsTools ? tools::discoverTools(task.policy, warn, ask)
                                            : std::make_unique<tools::Registry>(task.policy);
    RoundCounter progress(say);
    try {
        resumeAgent(task, branch, wanted.endpoint, *registry, progress);
    } catch (const agent::ModelError& error) {
        // Once the model has replied, a failure is only a warning, so that the rounds which were paid for are not lost.
        if (!progress.hasReplied)
            throw;
        warn(error.what());
    }
    transcript::Run run = formats::readTranscript(documents::TextStream::fromFile(task.recording)).runs.at(0);
    run.number = entry.run->number;
    return run;
}

} // namespace gatewalk::gui
