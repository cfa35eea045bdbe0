#include "cli/replay/triage_text.h"

#include "base/strings.h"
#include "cli/terminal.h"
#include "replay/comparison.h"

#include <fmt/core.h>

namespace gatewalk::cli {

using findings::Finding;
using findings::Triage;
using strings::counted;

namespace {

constexpr size_t kMostFindings = 8;

std::string placesOf(const Finding& finding) {
    std::string text;
    std::string_view file;
    for (const findings::StepAddress& example : finding.examples) {
        text += fmt::format("{}{}run {} step {}", text.empty() ? "" : "; ",
                            file == example.file ? "" : example.file + " ", example.run, example.step);
        file = example.file;
    }
    return text;
}

void printFinding(const Terminal& out, const Finding& finding, const Triage& triage, const Triage* baseline) {
    const std::string share =
        triage.failedRuns() > 0
            ? fmt::format("{}%", (100 * finding.failedRuns + triage.failedRuns() / 2) / triage.failedRuns())
            : "";
    out.write(fmt::format("{:>6} {:>6} {:>7}  ", finding.runs, finding.steps, share));
    out.write(fmt::format("{:<13}", kindName(finding.kind)), finding.isCause() ? Style::Red : Style::Yellow)
        .write(replay::excerpt(finding.title, 160));
    if (baseline && isWorse(finding, *baseline)) {
        const Finding* was = baseline->find(finding.kind, finding.pattern);
        out.write(was ? fmt::format("  (up from {})", was->runs) : "  (new)", Style::Bold);
    }
    const std::string indent(36, ' ');
    out.write("\n" + indent + placesOf(finding) + "\n", Style::Dim);
    if (!finding.fix.empty())
        out.write(indent + "fix: " + finding.fix + "\n", Style::Green);
}

void printFirstToFix(const Terminal& out, const Finding& first, const Triage& triage) {
    const std::string reach = first.failedRuns > 0 ? fmt::format("It is in {} of the {} that failed.", first.failedRuns,
                                                                 counted(triage.failedRuns(), "run"))
                                                   : fmt::format("It is in {}.", counted(first.runs, "run"));
    out.write("\nFix first: ", Style::Bold).write(first.title + "\n" + reach + "\n");
}

} // namespace

bool isWorse(const Finding& finding, const Triage& baseline) {
    const Finding* was = baseline.find(finding.kind, finding.pattern);
    return !was || finding.runs > was->runs;
}

void printGradedRun(const findings::GradedRun& run) {
    const findings::Examination& found = run.examination;
    const Terminal out(stdout);
    out.write(fmt::format("{:<11}", gradeName(found.grade)), hasFailed(found.grade)                  ? Style::Red
                                                             : found.grade == findings::Grade::Right ? Style::Green
                                                                                                     : Style::Dim);
    out.write(replay::excerpt(found.answer.value_or("—"), 50));
    if (found.grade == findings::Grade::Wrong && run.expectedAnswer)
        out.write(", not " + replay::excerpt(*run.expectedAnswer, 40));
    out.write(fmt::format("  {} run {}: {}, {} failed\n", run.file, run.number, counted(run.steps, "step"),
                          found.failedSteps),
              Style::Dim);
}

void printTriage(const Triage& triage, const Triage* baseline, bool inFull) {
    const Terminal out(stdout);
    out.write(headlineOf(triage) + ".\n", Style::Bold);
    const std::vector<Finding> all = triage.ranked();
    if (all.empty()) {
        out.write("Nothing went wrong in them that Gatewalk can see.\n");
        return;
    }
    if (const Finding* first = triage.firstToFix())
        printFirstToFix(out, *first, triage);
    out.write(fmt::format("\n{:>6} {:>6} {:>7}\n", "runs", "steps", triage.failedRuns() > 0 ? "failed" : ""),
              Style::Dim);
    size_t shown = 0;
    for (const Finding& finding : all) {
        if (!inFull && shown >= kMostFindings && !(baseline && isWorse(finding, *baseline)))
            continue;
        printFinding(out, finding, triage, baseline);
        ++shown;
    }
    if (triage.failedRuns() > 0)
        out.write("\n\"failed\" is the share of the failed runs that have the finding.", Style::Dim);
    if (shown < all.size())
        out.write(fmt::format("\n--all shows {} more.", all.size() - shown), Style::Dim);
    out.write("\nTo look into a step: gatewalk why FILE --run N --step N\n", Style::Dim);
}

} // namespace gatewalk::cli
