#pragma once

// Gatewalk's own format, described in docs/transcripts.md.

#include "base/line_file.h"
#include "documents/json_writer.h"
#include "interpreter/interpreter.h"
#include "transcript/model.h"

namespace gatewalk::recording {

using namespace documents;
using namespace transcript;

constexpr int kRecordingVersion = 2;

/// For each `interpreter::ToolResult::Kind`, here and in reports.
constexpr std::string_view kResultKeys[] = {"returned", "raised", "unavailable"};

/// Appends one run to a recording, which other processes may be appending theirs to. Each line reaches the system at
/// once, so a process that is killed loses nothing but the result of the step that it was running.
/// Throws `files::FileError`.
class Recorder {
public:
    Recorder(std::string path, const interpreter::Setup& setup, std::string_view task = {});

    /// `reply` is the model's message that the code came from.
    void startStep(const syntax::Source& code, std::string_view reply = {}, bool startsAfresh = false);
    /// `provenance` is as in `Step`.
    void finishStep(const interpreter::StepResult& result, const std::vector<std::string>& provenance = {});
    /// If it `isFinal`, its reply is the run's answer.
    void addStepWithoutCode(const Step& step);
    /// Keeps the id of the task, the expected answer and the format of the replies.
    void describe(const Run& run);
    /// A message about a step comes after the start of that step.
    void addMessage(const Utterance& utterance, const ModelUsage& usage);

private:
    /// `members` follow the line's kind and the run's id.
    void writeLine(std::string_view kind, const documents::JsonObject& members);

    files::LineFile m_file;
    std::string m_runId;
};

/// The run that a list of lines holds, unless they are no recording. Throws ReadError for a later version.
std::optional<Run> readRun(const Data& lines);

/// Whether the file starts as a recording does, and so may still grow.
bool isRecording(const std::string& path);

/// The policy that a recording carries. As it may be a stranger's, it sets only the gates and the limits.
policy::Policy policyOfRecording(const Run& run);

} // namespace gatewalk::recording
