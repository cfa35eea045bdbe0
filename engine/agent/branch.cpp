#include "agent/branch.h"

#include "agent/prompt.h"
#include "base/strings.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gatewalk::agent {

using replay::Outcome;
using replay::Provenance;
using replay::ReplayedStep;
using Role = Utterance::Role;

namespace {

/// Drops the steps after `lastStep`, and the part of the conversation that belongs to them.
void cutAfter(transcript::Run& run, int lastStep) {
    std::vector<Utterance>& said = run.conversation;
    const auto later = std::ranges::find_if(said, [&](const Utterance& each) { return each.step > lastStep; });
    const auto kept = std::find_if(std::make_reverse_iterator(later), said.rend(),
                                   [](const Utterance& each) { return each.step != 0; });
    // What the user said after the last step is kept only if the log goes on to answer it.
    said.erase(later != said.end() || kept == said.rend() ? later : kept.base(), said.end());
    run.steps.resize(lastStep);
    run.answer.reset();
    run.score.reset();
}

bool isInDoubt(const ReplayedStep& step) {
    return step.outcome == Outcome::Unavailable || step.outcome == Outcome::Dependent;
}

bool isEdited(const ReplayedStep& now, const ReplayedStep& recorded) {
    return now.result && (!recorded.result || now.result->source->text() != recorded.result->source->text());
}

void tellAgain(std::vector<Utterance>& said, const Dialect& dialect, const ReplayedStep& step) {
    const auto isResult = [&](const Utterance& each) { return each.role == Role::Tool && each.step == step.number; };
    const auto old = std::ranges::find_if(said, isResult);
    Utterance result{.role = Role::Tool,
                     .text = dialect.tell(*step.result),
                     .callId = old != said.end() ? old->callId : "",
                     .step = step.number};
    std::erase_if(said, isResult);
    const auto before = std::find_if(said.rbegin(), said.rend(),
                                     [&](const Utterance& each) { return each.step != 0 && each.step <= step.number; });
    said.insert(before == said.rend() ? said.end() : before.base(), std::move(result));
}

void rewriteReply(std::vector<Utterance>& said, const Dialect& dialect, transcript::Step& step,
                  const std::string& code) {
    const auto reply = std::find_if(said.rbegin(), said.rend(), [&](const Utterance& each) {
        return each.role == Role::Assistant && each.step != 0 && each.step <= step.number;
    });
    if (reply == said.rend())
        return;
    dialect.replaceCode(*reply, step.code ? step.code->text() : "", code);
    step.reply = reply->text;
}

/// Supplies a prompt that the log lacks, and says what has changed since the one that it has.
void completePrompt(Branch& branch, const policy::Policy& recorded) {
    std::vector<Utterance>& said = branch.run.conversation;
    const policy::Policy& policy = branch.replayed.setup.policy;
    if (said.empty() || said[0].role != Role::System) {
        std::string prompt = branch.dialect.isOwn()
                                 ? systemPrompt(policy, "")
                                 : "You solve a task with Python, one step at a time. " + branch.dialect.instructions();
        for (const transcript::ToolDefinition& tool :
             branch.dialect.tools().empty() ? branch.run.tools : std::vector<transcript::ToolDefinition>())
            prompt += fmt::format("\nThe code can call {}({}). {}", tool.name, fmt::join(tool.parameters, ", "),
                                  tool.description);
        said.insert(said.begin(), {Role::System, prompt});
    } else if (branch.dialect.isOwn() && branch.run.policy.empty()) {
        said[0].text += "\n\nFrom now on no shell command is run. " + branch.dialect.instructions();
    }
    std::vector<std::string> added;
    for (const policy::Entry& entry : policy.imports.allow) {
        if (std::ranges::count(recorded.imports.allow, entry.value, &policy::Entry::value) == 0)
            added.push_back(entry.value);
    }
    if (!added.empty())
        said[0].text += fmt::format("\n\nYou can also import: {}.", fmt::join(added, ", "));
}

void collectResults(Branch& branch, const replay::ReplayOptions& options, const replay::ReplayedRun& recorded) {
    for (const auto& [number, edit] : options.edits)
        std::ranges::copy(edit.toolResults, std::back_inserter(branch.knownResults));
    for (const ReplayedStep& step : recorded.steps) {
        for (size_t i = 0; i < step.provenance.size(); ++i) {
            if (step.provenance[i] != Provenance::Unknown)
                branch.knownResults.push_back(step.result->journal.tools[i]);
        }
    }
}

} // namespace

bool hasChanged(const ReplayedStep& now, const ReplayedStep& recorded) {
    return isEdited(now, recorded) ||
           (now.result && !isInDoubt(now) && !now.isReproduced() && now.replayed != recorded.replayed);
}

transcript::Run retold(transcript::Run run, const replay::ReplayedRun& recorded, const replay::ReplayedRun& now) {
    const Dialect dialect(run);
    for (size_t i = 0; i < std::min(now.steps.size(), recorded.steps.size()); ++i) {
        const ReplayedStep& step = now.steps[i];
        transcript::Step& turn = run.steps[i];
        // The final step has changed but is in doubt, so neither its new answer nor the recorded one can be trusted.
        if (turn.isFinal && isInDoubt(step) && step.replayed != recorded.steps[i].replayed) {
            run.answer.reset();
            run.score.reset();
        }
        if (!hasChanged(step, recorded.steps[i]))
            continue;
        const interpreter::StepResult& result = *step.result;
        if (isEdited(step, recorded.steps[i])) {
            rewriteReply(run.conversation, dialect, turn, result.source->text());
            turn.code.emplace().appendUnmapped(result.source->text());
        }
        tellAgain(run.conversation, dialect, step);
        turn.observation = {.output = result.output,
                            .value = result.value,
                            .error = result.error ? std::optional(result.error->text) : std::nullopt};
        if (turn.isFinal || result.status == interpreter::Status::FinalAnswer) {
            run.answer = now.answer;
            run.score.reset();
        }
        turn.isFinal = result.status == interpreter::Status::FinalAnswer;
    }
    return run;
}

Branch branchOf(const transcript::Run& run, const replay::ReplayOptions& options, int lastStep,
                const std::string& message) {
    if (lastStep < 0 || lastStep > std::ssize(run.steps))
        throw std::invalid_argument(fmt::format("there is no step {}: the run has {}", lastStep, run.steps.size()));
    // The whole run is replayed, since a later step may show what a tool gave in an earlier one.
    const replay::ReplayedRun recorded = replay::replayRun(
        run, {.policy = replay::recordedPolicy(run, options.policy.host), .cancelled = options.cancelled});
    replay::ReplayedRun now = replay::replayBeside(run, options, recorded);
    if (options.cancelled && *options.cancelled)
        throw Cancelled();
    Branch branch{retold(run, recorded, now), std::move(now), Dialect(run)};
    cutAfter(branch.run, lastStep);
    branch.replayed.steps.resize(lastStep);
    collectResults(branch, options, recorded);
    completePrompt(branch, recorded.setup.policy);
    for (const ReplayedStep& step : branch.replayed.steps) {
        if (step.outcome == Outcome::Unrecorded)
            tellAgain(branch.run.conversation, branch.dialect, step);
        if (isInDoubt(step) ||
            (step.outcome == Outcome::Differs && recorded.steps[step.number - 1].outcome == Outcome::Differs))
            branch.caveats.push_back(
                fmt::format("step {} was not restored as it was recorded: {}", step.number, step.reason));
        else if (std::ranges::count(step.provenance, Provenance::Unknown) > 0)
            branch.caveats.push_back(fmt::format(
                "the log does not show all that the tools gave in step {}, so a variable may hold a placeholder",
                step.number));
    }
    if (!message.empty())
        branch.run.conversation.push_back({Role::User, message});
    const ReplayedStep* last = lastStep > 0 ? &branch.replayed.steps.back() : nullptr;
    const bool hadEnded =
        last && (last->result ? last->isReproduced() && last->result->status == interpreter::Status::FinalAnswer
                              : branch.run.conversation.back().role == Role::Assistant);
    if (hadEnded && message.empty())
        throw std::invalid_argument(fmt::format(
            "the run gave its answer in step {}; go on from an earlier step, change this one, or add a message",
            lastStep));
    if (branch.run.conversation.size() == 1)
        throw std::invalid_argument("the log does not hold the task; give it as a message");
    return branch;
}

} // namespace gatewalk::agent
