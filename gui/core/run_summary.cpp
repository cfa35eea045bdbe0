#include "gui/core/run_summary.h"

#include "agent/branch.h"
#include "findings/divergence.h"
#include "gui/core/text.h"
#include "gui/core/trouble.h"
#include "policy/gates.h"
#include "syntax/ast.h"
#include "syntax/parser.h"

#include <algorithm>
#include <set>

namespace gatewalk::gui {
namespace {

using interpreter::StepResult;
using replay::Outcome;

void countUses(const syntax::Source& source, RunSummary& summary) {
    const syntax::ParseResult parsed = syntax::parseModule(source);
    if (!parsed.tree)
        return;
    std::set<std::string_view> used;
    for (const syntax::Node* node : parsed.tree->nodes()) {
        used.insert(syntax::kindName(node->kind));
        if (const auto* name = node->tryAs<syntax::Name>())
            used.insert(name->name);
        else if (const auto* attribute = node->tryAs<syntax::Attribute>();
                 attribute && policy::isDunder(attribute->attr.text))
            used.insert(attribute->attr.text);
        else if (const auto* from = node->tryAs<syntax::ImportFrom>())
            used.insert(from->module.text);
        else if (node->is<syntax::Alias>() && node->parent->is<syntax::Import>())
            used.insert(node->as<syntax::Alias>().name.text);
    }
    for (const std::string_view word : used)
        ++summary.uses[std::string(word)];
}

StepSummary summarize(const replay::ReplayedStep& step, const RunEntry& entry) {
    StepSummary summary{.headline = headlineOf(step, entry), .outcome = step.outcome, .reason = toQt(step.reason)};
    summary.badges |= step.outcome == Outcome::Differs ? kDiffers : 0;
    summary.badges |= isUnavailable(step, entry) ? kUnavailable : 0;
    const auto addBlock = [&](const policy::Block& block) {
        summary.badges |= kBlocked;
        if (std::ranges::none_of(summary.blocks, [&](const policy::Block& known) {
                return known.gate == block.gate && known.subject == block.subject;
            }))
            summary.blocks.push_back(block);
    };
    std::ranges::for_each(step.refusedCalls, addBlock);
    if (!step.result)
        return summary;
    const StepResult& result = *step.result;
    const bool isCancelled = result.error && result.error->cause == interpreter::StepError::Cause::Cancelled;
    if (result.status == interpreter::Status::Error && !isCancelled && !(summary.badges & kUnavailable))
        summary.badges |= kRaised;
    constexpr size_t kMostCalls = 5;
    for (size_t i = 0; i < std::min(step.provenance.size(), kMostCalls); ++i) {
        const auto& [tool, call, given] = result.journal.tools[i];
        const bool hasRaised = given.kind == interpreter::ToolResult::Kind::Raised;
        summary.calls << oneLine(call, 100) + (step.provenance[i] == replay::Provenance::Unknown
                                                   ? QString()
                                                   : (hasRaised ? " ✗ " : " → ") + oneLine(given.text, 100));
    }
    std::ranges::for_each(result.blocks, addBlock);
    summary.badges |= result.quirks.empty() ? 0 : kQuirk;
    return summary;
}

/// A step that an edit or the policy has changed is graded by its new result, and not by what the log says of it.
RunSummary gradeAsShown(const Replays& replays, const RunEntry& entry) {
    std::optional<replay::ReplayedRun> changed;
    for (size_t i = 0; replays.baseline && i < std::min(replays.shown.steps.size(), replays.baseline->steps.size());
         ++i) {
        if (!agent::hasChanged(replays.shown.steps[i], replays.baseline->steps[i]))
            continue;
        if (!changed)
            changed = replays.shown;
        changed->steps[i].outcome = Outcome::Unrecorded;
        changed->steps[i].recordedError.reset();
    }
    const auto run =
        changed ? std::make_shared<const transcript::Run>(agent::retold(*entry.run, *replays.baseline, replays.shown))
                : entry.run;
    return {run, {entry.file.toStdString(), *run, changed ? *changed : replays.shown}};
}

} // namespace

QString badgeName(Badge badge) {
    switch (badge) {
    case kBlocked: return Words::tr("blocked");
    case kRaised: return Words::tr("raised");
    case kDiffers: return Words::tr("differs");
    case kQuirk: return Words::tr("quirk");
    case kChanged: return Words::tr("changed");
    case kUnavailable: break;
    }
    return Words::tr("unavailable");
}

Tone badgeTone(Badge badge) {
    switch (badge) {
    case kBlocked: return Tone::Blocked;
    case kRaised: return Tone::Error;
    case kDiffers: return Tone::Accent;
    case kQuirk: return Tone::Quirk;
    case kChanged: return Tone::Good;
    case kUnavailable: break;
    }
    return Tone::Muted;
}

Tone toneOf(findings::Grade grade) {
    constexpr Tone kTones[] = {Tone::Good, Tone::Error, Tone::Quirk, Tone::Muted};
    return kTones[static_cast<size_t>(grade)];
}

Tone toneOf(Outcome outcome) {
    return outcome == Outcome::Match || outcome == Outcome::Consistent ? Tone::Good
           : outcome == Outcome::Differs                               ? Tone::Accent
                                                                       : Tone::Muted;
}

RunSummary summarize(const Replays& replays, const RunEntry& entry) {
    RunSummary summary = gradeAsShown(replays, entry);
    for (size_t i = 0; i < replays.shown.steps.size(); ++i) {
        const std::optional<StepResult>& result = replays.shown.steps[i].result;
        StepSummary& step = summary.steps.emplace_back(summarize(replays.shown.steps[i], entry));
        if (result)
            countUses(*result->source, summary);
        if (result && replays.baseline && i < replays.baseline->steps.size() && replays.baseline->steps[i].result) {
            const findings::StepChange change = findings::changeBetween(*replays.baseline->steps[i].result, *result);
            step.change = change.change == findings::Change::None ? QString() : oneLine(change.description);
            // An edit is meant to make the step differ from the recording, so the step is marked as changed instead.
            if (!step.change.isEmpty() || agent::hasChanged(replays.shown.steps[i], replays.baseline->steps[i]))
                step.badges = (step.badges & ~kDiffers) | kChanged;
        }
        summary.badges |= step.badges;
    }
    return summary;
}

} // namespace gatewalk::gui
