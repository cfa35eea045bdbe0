#pragma once

// Whether a rerun shows what the recording does, as the recording's executor would have shown it.

#include "formats/code_facts.h"
#include "formats/vocabulary.h"
#include "interpreter/step_result.h"
#include "replay/text_match.h"

namespace gatewalk::replay {

using namespace formats;

struct Agreement {
    bool agrees = false;
    Tolerances tolerances;
    /// What `Tolerance::HostText` set aside.
    std::vector<std::string> asides;
    /// If it does not agree: the first difference, as a sentence.
    std::string difference;
};

/// A range of bytes.
struct ByteRange {
    size_t begin = 0;
    size_t end = SIZE_MAX;
};

/// The parts of a rerun's result that might have been otherwise.
struct Leeway {
    std::vector<ByteRange> output;
    std::vector<ByteRange> value;
    /// The step might have failed, in any way, at any point.
    bool mayFail = false;
    /// The step failed, and might have gone on from there in any way.
    bool mayGoOn = false;

    bool isEmpty() const { return output.empty() && value.empty() && !mayFail && !mayGoOn; }
    void add(const Leeway& more);
};

/// What the comparisons of one run's steps share.
struct ComparisonRules {
    explicit ComparisonRules(const Run& run);

    const Run& run;
    std::vector<Regex> cutMarks;
    /// How text starts that the host adds to observations, as seen where it follows a value of `None`.
    std::set<std::string> hostTextStarts;
    /// Lines that open the output of different programs which do not hold them, as a machine's start-up may print.
    Names banners;
};

class Comparison {
public:
    /// Separates the printed text from the last value in `recordedText` and `textOf`.
    static constexpr std::string_view kValueMark = "\x1e";

    Comparison(const ComparisonRules& rules, const Observation& recorded, bool endsInExpression);

    Agreement judge(const interpreter::StepResult& result, const Leeway& leeway = {}) const;
    /// The rerun as the recording's executor would have shown it.
    Observation observationOf(const interpreter::StepResult& result, const Leeway& leeway = {}) const;
    const Observation& recorded() const { return m_recorded; }
    /// The recording, but with its error moved to the output if the error may have been printed and `result` did not
    /// fail.
    Observation recordedBeside(const interpreter::StepResult& result) const;
    /// The recorded error. Nothing if the rerun only prints an error of that class, as the recorded step probably did
    /// too.
    std::optional<std::string> errorBeside(const interpreter::StepResult& result) const;

    /// The output and the value as one text, in which tools' results can be looked for.
    std::string recordedText() const { return joined(m_recorded); }
    std::string textOf(const interpreter::StepResult& result) const { return joined(observationOf(result)); }

    bool wantsRepr() const;

private:
    enum class Part : uint8_t { Output, Value, Error };

    bool isExact() const { return m_executor.isVerbatim && !m_rules.run.wrapped; }
    std::string joined(const Observation& observation) const;
    Agreement judgeAgainst(const Observation& recorded, const interpreter::StepResult& result,
                           const Leeway& leeway) const;
    TextRules rulesFor(Part part, const interpreter::StepResult& result) const;
    /// These add to `agreement`, and say whether the part agrees.
    bool compare(Part part, std::string_view recorded, std::string_view replayed, const interpreter::StepResult& result,
                 Agreement& agreement) const;
    bool compareErrors(const std::string& recorded, const interpreter::StepResult& result, Agreement& agreement) const;

    const ComparisonRules& m_rules;
    const Executor& m_executor;
    Observation m_recorded;
    bool m_endsInExpression;
    /// Some of the recording's asides were found by `hostTextStarts`.
    bool m_hasHostText = false;
};

/// An observation for a person to read.
std::string layOut(const Observation& observation);
/// The start of `text`, on one line.
std::string excerpt(std::string_view text, size_t length = 70);

} // namespace gatewalk::replay
