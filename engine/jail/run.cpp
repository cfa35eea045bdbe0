#include "jail/run.h"

#include <poll.h>

namespace gatewalk::jail {

using namespace std::chrono_literals;

RunResult run(const Command& command, const RunOptions& options) {
    constexpr auto kTick = 20ms;
    const auto start = std::chrono::steady_clock::now();
    const bool hasReport = options.maxReportBytes != 0;
    Process process(command, {.errors = options.mergesErrors ? Stream::Output : Stream::Pipe, .channels = hasReport});
    RunResult result{.output = BoundedOutput(options.maxBytes),
                     .errors = BoundedOutput(options.maxBytes),
                     .report = BoundedOutput(options.maxReportBytes)};

    Descriptor noReport;
    const std::pair<Descriptor&, BoundedOutput&> sources[] = {
        {process.output(), result.output},
        {process.errors(), result.errors},
        {hasReport ? process.channel() : noReport, result.report}};
    const auto collect = [&] {
        for (const auto& [source, kept] : sources) {
            if (source.isOpen() && !kept.readFrom(source.get()))
                source.close();
        }
    };

    for (std::string_view input = options.input;;) {
        if (process.input().isOpen()) {
            input.remove_prefix(writeSome(process.input().get(), input).value_or(input.size()));
            if (input.empty())
                process.input().close();
        }
        std::vector<pollfd> awaited;
        for (const auto& [source, kept] : sources) {
            if (source.isOpen())
                awaited.push_back({source.get(), POLLIN, 0});
        }
        if (process.input().isOpen())
            awaited.push_back({process.input().get(), POLLOUT, 0});
        if (!awaited.empty())
            poll(awaited.data(), awaited.size(), kTick.count());
        collect();
        // The pipes can outlast the child, in the hands of something that it left running.
        if (process.wait(awaited.empty() ? kTick : 0ms))
            break;
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
        if (options.cancel && *options.cancel)
            result.end = RunResult::End::Cancelled;
        else if (options.seconds > 0 && elapsed.count() >= options.seconds)
            result.end = RunResult::End::TimedOut;
        if (result.end != RunResult::End::Exited)
            break;
    }
    result.status = process.kill();
    collect();
    return result;
}

} // namespace gatewalk::jail
