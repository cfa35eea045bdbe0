#include "transcript/reader.h"

#include "transcript/input/record_stream.h"
#include "transcript/readers/fragments.h"
#include "transcript/readers/search.h"

#include <fmt/core.h>
#include <utility>

namespace gatewalk::transcript {

namespace {

class FileReader {
public:
    FileReader(TextStream input, const std::function<void(Run)>& onRun, const std::function<void(Problem)>& onProblem)
        : m_records(std::move(input)), m_onRun(onRun), m_onProblem(onProblem) {}

    void read() {
        if (m_records.holdsJson())
            readRecords();
        else
            emit(findRunsInText(m_records.remainingText()), 1);
        if (!m_records.damage().empty())
            report({m_records.line(), m_records.damage()});
        if (m_runCount > 0)
            return;
        if (!m_earlyProblems.empty())
            throw ReadError(fmt::format("line {}: {}", m_earlyProblems[0].line, m_earlyProblems[0].message));
        throw UnknownFormat(fmt::format("no agent run was found. Looked for: {}", knownFormats()));
    }

private:
    void readRecords() {
        std::optional<Record> onlyRecord;
        size_t count = 0;
        while (auto record = m_records.next()) {
            ++count;
            onlyRecord.reset();
            if (record->damage.empty()) {
                take(std::move(*record));
                continue;
            }
            report({record->damageLine, record->damage});
            if (count == 1)
                onlyRecord = std::move(record);
        }
        m_fragments.flush();
        // The steps before the damage in a file that is one document are all there is to show.
        if (onlyRecord) {
            m_earlyProblems.front().isFatal = true;
            emit(findRuns(onlyRecord->data), onlyRecord->line);
        }
    }

    void take(Record record) {
        if (isFragment(record.data)) {
            m_fragments.add(std::move(record.data), record.line);
        } else if (Runs runs = findRuns(record.data); !runs.empty()) {
            m_fragments.flush();
            emit(std::move(runs), record.line);
        }
    }

    void emit(Runs runs, size_t line) {
        for (FoundRun& found : runs)
            emit(std::move(found), line);
    }

    void emit(FoundRun found, size_t line) {
        const int number = ++m_runCount;
        for (Problem& problem : std::exchange(m_earlyProblems, {}))
            m_onProblem(std::move(problem));
        found.number = number;
        found.line = line;
        Runs delegates = std::move(found.delegates);
        m_onRun(std::move(found));
        for (FoundRun& delegate : delegates)
            delegate.caller->run = number;
        emit(std::move(delegates), line);
    }

    void report(Problem problem) {
        if (m_runCount > 0)
            m_onProblem(std::move(problem));
        else
            m_earlyProblems.push_back(std::move(problem));
    }

    RecordStream m_records;
    const std::function<void(Run)>& m_onRun;
    const std::function<void(Problem)>& m_onProblem;
    int m_runCount = 0;
    /// Held back until a run shows that the file is readable at all.
    std::vector<Problem> m_earlyProblems;
    Fragments m_fragments{[this](const Data& list, size_t line) { emit(findRuns(list), line); }};
};

} // namespace

void readRuns(TextStream input, const std::function<void(Run)>& onRun, const std::function<void(Problem)>& onProblem) {
    FileReader(std::move(input), onRun, onProblem).read();
}

Transcript readTranscript(TextStream input) {
    Transcript transcript;
    readRuns(
        std::move(input), [&](Run run) { transcript.runs.push_back(std::move(run)); },
        [&](Problem problem) { transcript.problems.push_back(std::move(problem)); });
    return transcript;
}

} // namespace gatewalk::transcript
