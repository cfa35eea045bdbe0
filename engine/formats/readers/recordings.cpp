#include "formats/readers.h"
#include "recording/recording.h"

namespace gatewalk::formats {

Runs readRecording(const Data& node, const Hints&) {
    std::optional<Run> run = recording::readRun(node);
    if (!run)
        return {};
    run->format = "Gatewalk recording";
    run->executor = executors::gatewalk();
    return only(FoundRun(std::move(*run)));
}

} // namespace gatewalk::formats
