#include "recording/recording.h"

#include "base/files.h"
#include "base/random.h"
#include "base/strings.h"
#include "documents/text_stream.h"
#include "host/talk/stored_talk.h"
#include "policy/policy_file.h"
#include "policy/settings.h"
#include "recording/conversation.h"
#include "recording/journal_json.h"
#include "recording/recorded_files.h"
#include "recording/recorded_refusals.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fmt/core.h>

namespace gatewalk::recording {

using interpreter::Journal;
using interpreter::ToolResult;

namespace {

constexpr std::string_view kHeaderStart = R"({"gatewalk": "recording")";
constexpr std::string_view kDefinitionKinds[] = {"variable", "tool", "async_tool"};
constexpr std::string_view kInterruptionCauses[] = {"time", "memory", "cancelled"};

/// Whether a key, or the line that sets it, is the profile, its release, a gate or a limit.
bool isRule(std::string_view key) {
    return strings::isAmong(strings::leadingWord(key), "profile release imports builtins dunders syntax values limits");
}

std::string rulesOf(const policy::Policy& policy) {
    std::string text;
    for (const policy::Setting& setting : policy::settings()) {
        if (isRule(setting.key) && (setting.key != "limits.depth" || !policy::isDepthOpen(policy)))
            text += fmt::format("{} = {}\n", setting.key, spellValue(policy, setting));
    }
    return text;
}

JsonText zoneJson(const TimeZone& zone) {
    const auto period = [](const auto& entry) {
        const auto& [begin, end, offset, isSummerTime, abbreviation] = entry.second;
        return JsonText::tuple({begin, end, offset, isSummerTime, abbreviation});
    };
    return JsonObject()
        .add("name", zone.name)
        .add("today", zone.today)
        .add("periods", JsonText::list(zone.periods, period));
}

JsonText exchangeJson(const interpreter::ToolExchange& call) {
    return JsonObject()
        .add("tool", call.tool)
        .add("call", call.call)
        .add(kResultKeys[static_cast<size_t>(call.result.kind)], call.result.text)
        .add("error_type", call.result.errorType)
        .addIfAny("refusal", refusalJson(call.result.refusal.get()))
        .addIfAny("printed", call.result.printed)
        .addIfAny("exception", call.result.exception);
}

JsonText definitionJson(const interpreter::Definition& given) {
    return JsonObject()
        .add("kind", kDefinitionKinds[static_cast<size_t>(given.kind)])
        .add("name", given.name)
        .add("value", given.literal);
}

JsonText interruptionJson(const Journal::Interruption& stop) {
    return JsonObject()
        .add("cause", kInterruptionCauses[static_cast<size_t>(stop.cause)])
        .add("operations", stop.operations)
        .add("work", stop.work);
}

template <class Integer>
Integer integerOf(const Data& number) {
    Integer value = 0;
    std::from_chars(number.text().data(), number.text().data() + number.text().size(), value);
    return value;
}

TimeZone readZone(const Data& fields) {
    constexpr int32_t kDay = 86'400;
    TimeZone zone{fields["name"].text(), std::clamp<int64_t>(integerOf<int64_t>(fields["today"]), 0, INT64_MAX / 4)};
    for (const Data& period : fields["periods"].items) {
        zone.add({integerOf<int64_t>(period.at(0)), integerOf<int64_t>(period.at(1)),
                  std::clamp(integerOf<int32_t>(period.at(2)), -2 * kDay, 2 * kDay), period.at(3).isTrue(),
                  period.at(4).text()});
    }
    return zone;
}

void readStep(const Data& line, Step& step) {
    if (line.has("code"))
        step.code = line["code"].scalar;
    step.reply = line["reply"].text();
    step.name = line["name"].text();
    step.startsAfresh = line["starts_afresh"].isTrue();
    step.observation = {.text = line["observation"].toText(), .error = line["error"].toText()};
    for (const Data& call : line["calls"].items)
        step.calls.push_back({call["name"].text(), call["arguments"].text(), call["result"].toText(),
                              call["is_json"].isTrue(), call["failed"].isTrue()});
}

void readResult(const Data& line, Step& step, Run& run) {
    step.observation = {
        .output = line["stdout"].text(), .value = line["value"].toText(), .error = line["error"].toText()};
    step.isFinal = line["status"].text() == "final_answer";
    step.seconds = line["seconds"].number();
    step.journal = readJournal(line["journal"]);
    step.journal->rejection = readRejection(line["journal"]["rejection"], step.code ? step.code->text().size() : 0);
    for (const Data& origin : line["provenance"].items)
        step.provenance.push_back(origin.text());
    if (step.isFinal)
        run.answer = step.observation.value;
}

/// Puts the "earlier" steps before the run's own. The writer copied them from an earlier run whose variables this one
/// uses.
void putEarlierStepsFirst(const Data& lines, Run& run) {
    Run earlier;
    for (const Data& line : lines.items) {
        if (line["gatewalk"].text() != "earlier")
            continue;
        Step& step = earlier.addStep();
        readStep(line["step"], step);
        readResult(line["result"], step, earlier);
    }
    const auto count = static_cast<int>(earlier.steps.size());
    for (Step& step : run.steps)
        step.number += count;
    for (Utterance& utterance : run.conversation)
        utterance.step += utterance.step != 0 ? count : 0;
    run.steps.insert(run.steps.begin(), std::move_iterator(earlier.steps.begin()),
                     std::move_iterator(earlier.steps.end()));
}

} // namespace

JsonText journalJson(const Journal& journal) {
    const auto delay = [](const auto& entry) { return JsonText::tuple({entry.first, entry.second}); };
    const auto namedZone = [](const auto& entry) { return zoneJson(entry.second); };
    return JsonObject()
        .add("definitions", JsonText::list(journal.definitions, definitionJson))
        .add("tools", JsonText::list(journal.tools, exchangeJson))
        .add("clock", JsonText::list(journal.clockReadings))
        .add("entropy", JsonText::list(journal.entropy))
        .add("interruption", journal.interruption ? interruptionJson(*journal.interruption) : JsonText())
        .add("host", host::packTalk(journal.host))
        .add("zone", journal.zone ? zoneJson(*journal.zone) : JsonText())
        .add("delays", journal.delays ? JsonText::list(*journal.delays, delay) : JsonText())
        .addIfAny("rejection", rejectionJson(journal.rejection))
        .addIfAny("named_zones", JsonText::list(journal.namedZones, namedZone))
        .addIfAny("zone_names", journal.zoneNames)
        .addIfAny("files", filesJson(journal.files));
}

Journal readJournal(const Data& fields) {
    Journal journal;
    // A journal without these two keys is from a release that ran in UTC, and whose timers took no note of delays.
    if (!fields["zone"].isNull() || !fields.has("zone"))
        journal.zone = fields.has("zone") ? readZone(fields["zone"]) : TimeZone::fixed(0);
    if (!fields["delays"].isNull() || !fields.has("delays"))
        journal.delays.emplace();
    for (const Data& delay : fields["delays"].items)
        journal.delays->emplace(integerOf<uint64_t>(delay.at(0)),
                                std::max<int64_t>(integerOf<int64_t>(delay.at(1)), 0));
    for (const Data& call : fields["tools"].items) {
        const size_t kind = call.has(kResultKeys[0]) ? 0 : call.has(kResultKeys[1]) ? 1 : 2;
        journal.tools.push_back(
            {call["tool"].text(),
             call["call"].text(),
             {static_cast<ToolResult::Kind>(kind), call[kResultKeys[kind]].text(), call["error_type"].text()}});
        journal.tools.back().result.refusal = readRefusal(call["refusal"]);
        journal.tools.back().result.printed = call["printed"].text();
        journal.tools.back().result.exception = call["exception"].text();
    }
    for (const Data& given : fields["definitions"].items) {
        const auto* kind = std::ranges::find(kDefinitionKinds, given["kind"].text());
        if (kind != std::end(kDefinitionKinds))
            journal.definitions.push_back({static_cast<interpreter::Definition::Kind>(kind - kDefinitionKinds),
                                           given["name"].text(), given["value"].text()});
    }
    for (const Data& reading : fields["clock"].items)
        journal.clockReadings.push_back(integerOf<int64_t>(reading));
    for (const Data& word : fields["entropy"].items)
        journal.entropy.push_back(integerOf<uint64_t>(word));
    std::vector<std::string> oldTalk;
    for (const Data& line : fields["host"].items)
        oldTalk.push_back(line.text());
    journal.host = fields["host"].isList() ? host::migrateTalk(oldTalk) : host::unpackTalk(fields["host"].text());
    for (const Data& zone : fields["named_zones"].items)
        journal.namedZones.emplace(zone["name"].text(), readZone(zone));
    journal.zoneNames = fields["zone_names"].toText();
    journal.files = readFiles(fields["files"]);
    const Data& stop = fields["interruption"];
    const auto* cause = std::ranges::find(kInterruptionCauses, stop["cause"].text());
    if (cause != std::end(kInterruptionCauses))
        journal.interruption = {static_cast<Journal::Interruption::Cause>(cause - kInterruptionCauses),
                                integerOf<uint64_t>(stop["operations"]), integerOf<uint64_t>(stop["work"])};
    return journal;
}

JsonObject setupMembers(const interpreter::Setup& setup) {
    std::vector<std::string> tools;
    for (const interpreter::Tool& tool : setup.tools)
        tools.push_back(tool.name);
    for (const policy::ToolDeclaration& tool : setup.policy.tools) {
        if (std::ranges::count(tools, tool.name) == 0)
            tools.push_back(tool.name);
    }
    const auto variable = [](const interpreter::InitialVariable& given) {
        return JsonObject().add("name", given.name).add("value", given.literal);
    };
    return JsonObject()
        .add("version", kRecordingVersion)
        .add("edition", static_cast<int>(setup.policy.edition))
        .add("policy", rulesOf(setup.policy))
        .add("tools", JsonText::list(tools))
        .add("variables", JsonText::list(setup.variables, variable));
}

Recorder::Recorder(std::string path, const interpreter::Setup& setup, std::string_view task)
    : m_file(std::move(path), {kHeaderStart}, "recording"), m_runId(randomHex()) {
    writeLine("recording", setupMembers(setup).addIfAny("task", task));
}

void Recorder::startStep(const syntax::Source& code, std::string_view reply, bool startsAfresh) {
    writeLine("step", JsonObject()
                          .add("name", code.name())
                          .add("code", code.text())
                          .addIfAny("reply", reply)
                          .addIfAny("starts_afresh", startsAfresh));
}

void Recorder::finishStep(const interpreter::StepResult& result, const std::vector<std::string>& provenance) {
    constexpr double kMicroseconds = 1e6;
    writeLine("result", JsonObject()
                            .add("status", statusName(result.status))
                            .add("stdout", result.output)
                            .add("value", result.value)
                            .add("error", result.error ? JsonText(result.error->text) : JsonText())
                            .add("seconds", std::round(result.seconds * kMicroseconds) / kMicroseconds)
                            .add("journal", journalJson(result.journal))
                            .addIfAny("provenance", JsonText::list(provenance)));
}

void Recorder::addStepWithoutCode(const Step& step) {
    const auto call = [](const RecordedCall& made) {
        return JsonObject()
            .add("name", made.name)
            .add("arguments", made.arguments)
            .add("result", made.result)
            .addIfAny("is_json", made.resultIsJson)
            .addIfAny("failed", made.failed);
    };
    writeLine("step", JsonObject()
                          .add("reply", step.reply)
                          .addIfAny("calls", JsonText::list(step.calls, call))
                          .addIfAny("observation", step.observation.text)
                          .addIfAny("error", step.observation.error)
                          .addIfAny("starts_afresh", step.startsAfresh)
                          .addIfAny("is_answer", step.isFinal));
}

void Recorder::describe(const Run& run) {
    writeLine("about", aboutMembers(run));
}

void Recorder::addMessage(const Utterance& utterance, const ModelUsage& usage) {
    writeLine("message", messageMembers(utterance, usage));
}

void Recorder::writeLine(std::string_view kind, const JsonObject& members) {
    m_file.append(JsonObject().add("gatewalk", kind).add("run_id", m_runId).addAll(members).spelling());
}

std::optional<Run> readRun(const Data& lines) {
    const Data& header = lines.at(0);
    if (!lines.isList() || header["gatewalk"].text() != "recording")
        return std::nullopt;
    if (header["version"].number() > kRecordingVersion)
        throw ReadError(fmt::format("the recording has version {}, and this Gatewalk reads up to {}; upgrade it",
                                    header["version"].text(), kRecordingVersion));
    Run run;
    run.policy = header["policy"].text();
    // Version 1 knew only the first edition, and does not name it.
    if (header["version"].number() == 1 || header["edition"].number() == 1)
        run.edition = policy::Edition::First;
    run.task = header["task"].text();
    for (const Data& tool : header["tools"].items)
        run.tools.push_back({tool.text()});
    for (const Data& variable : header["variables"].items)
        run.variables.emplace_back(variable["name"].text(), variable["value"].text());
    for (const Data& line : lines.items) {
        if (line["gatewalk"].text() == "step") {
            readStep(line, run.addStep());
            if (line["is_answer"].isTrue()) {
                run.steps.back().isFinal = true;
                run.answer = run.steps.back().reply;
            }
        } else if (line["gatewalk"].text() == "about") {
            readAbout(line, run);
        } else if (line["gatewalk"].text() == "message") {
            readMessage(line, run);
        } else if (line["gatewalk"].text() == "result" && !run.steps.empty() && !run.steps.back().journal) {
            readResult(line, run.steps.back(), run);
        }
    }
    putEarlierStepsFirst(lines, run);
    return run;
}

bool isRecording(const std::string& path) try {
    return files::startOf(path, kHeaderStart.size()) == kHeaderStart;
} catch (const files::FileError&) {
    return false;
}

policy::Policy policyOfRecording(const Run& run) {
    std::string rules;
    for (const std::string_view line : strings::lines(run.policy))
        rules.append(isRule(line) ? line : "").append("\n");
    policy::Policy policy{.edition = run.edition};
    applyPolicyText(policy, {"the recording", rules}, false);
    return policy;
}

} // namespace gatewalk::recording
