#include "base/files.h"
#include "base/strings.h"
#include "cli/commands.h"
#include "cli/replay/batch_command.h"
#include "cli/replay/run_report.h"
#include "cli/terminal.h"
#include "documents/record_stream.h"
#include "findings/changed_variables.h"
#include "findings/html_report.h"

#include <algorithm>
#include <filesystem>
#include <fmt/core.h>
#include <set>
#include <utility>

namespace gatewalk::cli {

using namespace findings;

namespace {

constexpr size_t kMostSummaryLines = 10;

struct ReplayFlags {
    BatchFlags batch;
    std::string html;
    std::string files;
    std::vector<std::string> toolResults;
    bool compare = false;
    bool verbose = false;
    bool calls = false;
    bool vars = false;
    bool merge = false;
};

void printSummary(const Summary& summary) {
    const Terminal out(stdout);
    out.write(summary.headline() + ".\n", Style::Bold);
    if (summary.runCount() == 1)
        return;
    for (const Summary::Section& section : summary.sections()) {
        out.write(fmt::format("\n{}\n", section.title), Style::Bold);
        for (size_t i = 0; i < std::min(section.counts.size(), kMostSummaryLines); ++i)
            out.write(fmt::format("{:>7}  {}\n", section.counts[i].second, section.counts[i].first));
        if (section.counts.size() > kMostSummaryLines)
            out.write(fmt::format("         and {} more\n", section.counts.size() - kMostSummaryLines), Style::Dim);
    }
    if (!summary.changedAnswers().empty())
        out.write("\nAnswers that Python would change\n", Style::Bold);
    for (const std::string& change : summary.changedAnswers())
        out.write("  " + change + "\n");
}

/// What a worker hands back of a run. It is as little as will do, since one thread takes it from all of them.
struct Finished {
    Summary summary;
    std::vector<std::string> rows;
    /// Only for text and `--tool-result`.
    std::shared_ptr<RunReport> report;
};

Data parseRow(const std::string& row) {
    return parseData({row, 0}, 0, Notation::Json).data;
}

class ReplayCommand {
public:
    ReplayCommand(const ReplayFlags& flags, const CommonOptions& common) : m_flags(flags), m_common(common) {
        for (const std::string& text : flags.toolResults) {
            m_supplied.toolResults.push_back(suppliedResult(text));
            m_unusedCalls.insert(m_supplied.toolResults.back().call);
        }
        dataFolder(flags.files);
        // A wrong policy is reported once, before any work.
        common.policyOver({});
        requireRoomForReport(flags.html);
    }

    ExitStatus run() {
        const bool isWhole = m_flags.merge
                                 ? mergeRows()
                                 : runBatch(m_flags.batch, m_common, std::bind_front(&ReplayCommand::work, this));
        if (m_firstRun)
            printRun(*m_firstRun, view(), true);
        if (!m_common.json && m_summary.runCount() > 0)
            printSummary(m_summary);
        if (m_flags.compare && !m_common.json && !m_sawDifference && m_summary.runCount() > 0)
            printDifference(std::nullopt);
        for (const std::string& call : m_unusedCalls)
            Terminal(stderr).message(
                Severity::Warning,
                fmt::format("--tool-result: no step calls `{}`; write the call as the replay shows it", call));
        if (!m_flags.html.empty() && m_summary.runCount() > 0)
            files::writeAtomically(m_flags.html, m_page.page(m_summary), files::Readers::Owner);
        return !isWhole ? ExitStatus::BadInput : m_summary.count("differs") > 0 ? ExitStatus::Failed : ExitStatus::Ok;
    }

private:
    std::string view() const {
        const policy::PolicyFlags& flags = m_common.policyFlags;
        const bool isAdjusted = flags.profile || !flags.allowImports.empty() || !flags.settings.empty();
        return (flags.file.empty() ? "as recorded" : "under " + flags.file) +
               (isAdjusted ? ", changed by the flags" : "");
    }

    std::function<void()> work(const std::string& file, const Run& run) {
        ReplayOptions options{.policy = policyForRun(run, m_common), .keepsPreviews = m_flags.vars, .mayWrite = true};
        options.policy.host.folder = m_flags.files;
        options.policy.host.isReadOnly = true;
        for (const Step& step : run.steps)
            options.edits[step.number] = m_supplied;
        auto report = std::make_shared<RunReport>(RunReport{file, run, replayRun(run, options)});
        report->showsCalls = m_flags.calls;
        if (m_flags.vars)
            report->variables = changedVariables(report->replayed);
        const auto hasQuirk = [](const ReplayedStep& step) { return step.result && !step.result->quirks.empty(); };
        if (m_flags.compare || (report->replayed.answer && std::ranges::any_of(report->replayed.steps, hasQuirk)))
            report->python = compareProfiles(run, report->replayed);
        if (report->python && !m_flags.compare && !report->python->changesAnswer)
            report->python.reset();
        Finished finished{.rows = jsonRows(*report)};
        for (const std::string& row : finished.rows)
            finished.summary.add(parseRow(row));
        if (!m_common.json || !m_supplied.toolResults.empty())
            finished.report = std::move(report);
        return [this, finished = std::move(finished)] { publish(finished); };
    }

    void publish(const Finished& finished) {
        m_summary.merge(finished.summary);
        for (const std::string& row : finished.rows)
            writeRow(row);
        const std::shared_ptr<RunReport>& report = finished.report;
        if (report)
            noteCalls(*report);
        if (m_common.json)
            return;
        m_sawDifference = m_sawDifference || report->python;
        // A run that turns out to be the only one is shown in full.
        if (m_summary.runCount() == 1) {
            m_firstRun = report;
            return;
        }
        if (m_firstRun)
            printRun(*std::exchange(m_firstRun, nullptr), view(), m_flags.verbose || m_flags.calls || m_flags.vars);
        printRun(*report, view(), m_flags.verbose || m_flags.calls || m_flags.vars);
    }

    void noteCalls(const RunReport& report) {
        for (const ReplayedStep& step : report.replayed.steps) {
            if (!step.result)
                continue;
            for (const interpreter::ToolExchange& exchange : step.result->journal.tools)
                m_unusedCalls.erase(exchange.call);
        }
    }

    void writeRow(const std::string& row) {
        if (!m_flags.html.empty())
            m_page.add(parseRow(row));
        if (m_common.json)
            std::puts(row.c_str());
    }

    bool mergeRows() {
        for (const std::string& path : m_flags.batch.paths) {
            try {
                mergeRowsOf(path);
            } catch (const ReadError& error) {
                throw ReadError(fmt::format("{}: {}", path, error.what()));
            }
        }
        return true;
    }

    void mergeRowsOf(const std::string& path) {
        // A shard that got no run prints nothing.
        if (files::isRegularFile(path) && std::filesystem::is_empty(path))
            return;
        RecordStream records(TextStream::fromFile(path));
        while (const auto record = records.next()) {
            if (!record->damage.empty() || !record->data.has("outcome"))
                throw ReadError(fmt::format("line {} is not a row of `gatewalk replay --json`", record->line));
            m_summary.add(record->data);
            writeRow(record->data.toJson());
        }
    }

    const ReplayFlags& m_flags;
    const CommonOptions& m_common;
    StepEdit m_supplied;
    std::set<std::string> m_unusedCalls;
    Summary m_summary;
    HtmlReport m_page;
    std::shared_ptr<RunReport> m_firstRun;
    bool m_sawDifference = false;
};

} // namespace

Command replayCommand() {
    auto flags = std::make_shared<ReplayFlags>();
    return {
        "replay",
        "Run transcripts again and compare with what they recorded",
        flags->batch.options({
            {"--compare", &flags->compare, "Run both profiles, and show the first step whose result differs"},
            {"--verbose", &flags->verbose, "Show every step of every run, not only those that differ"},
            {"--calls", &flags->calls, "Show each step's calls of tools, with their results and how these are known"},
            {"--vars", &flags->vars, "Show the variables that each step made or changed"},
            toolResultOption(flags->toolResults),
            filesOption(flags->files),
            {"--html", &flags->html, "Also write the report as one page", "FILE"},
            {"--merge", &flags->merge, "Report on earlier --json outputs, such as those of shards, without replaying"},
        }),
        [flags](const CommonOptions& common) { return ReplayCommand(*flags, common).run(); },
        {{"gatewalk replay run.json --compare", "Show each step, and the first whose result Python would change"},
         {"gatewalk replay logs --html report.html", "Summarise a folder of runs, also as one page"},
         {"gatewalk replay logs --policy gatewalk.toml", "See what your policy would have done"}}};
}

} // namespace gatewalk::cli
