#pragma once

// Works out what tools returned, since most logs hold only what the code printed. Say that a step ran
//
//     price = lookup("tea")
//     print("Price:", price, "per kg")
//
// and the log has `Price: 4.50 EUR per kg`.
//
//  1. The step runs with a *placeholder* for each unknown result, and prints `Price: ‹unknown·1·0› per kg`.
//  2. That text is aligned with the log (alignment.h), which suggests the result "4.50 EUR".
//  3. The step runs again with that result, and its output is compared with the log. This matters where loops and
//     branches follow the real value. All results are first fitted at once. If that fails, they are chosen one call at
//     a time, with backtracking.
//  4. A last run wraps each result in a *probe*: text that any stripping, slicing or change of case would damage. If
//     the probe comes out whole, and the log can be divided in only one way, the result is `Inferred`. With
//     `price.strip()` it would be only `Guessed`, as many results would print the same.
//
// Every result is checked by a run: it is accepted only if the step then reproduces its recording. The one exception is
// a step that differs in digits alone, whose results are kept as guesses, and whose difference is left to verdicts.cpp.
// No live tool is called, and the search gives up after a fixed number of attempts or operations.

#include "formats/code_facts.h"
#include "replay/alignment.h"
#include "replay/comparison.h"
#include "replay/replay.h"

namespace gatewalk::replay {

struct InferredResult {
    interpreter::ToolResult result;
    Provenance provenance = Provenance::Unknown;
    /// Its text is a Python literal, so it may have been that value or a string.
    bool hasOtherReading = false;
};

/// By the number of the call within its step.
using InferredResults = std::map<size_t, InferredResult>;

/// How to read the text of a result.
class ResultReader {
public:
    /// `misdeclared` are the tools whose results are to be read the other way than their definitions suggest.
    ResultReader(const ComparisonRules& rules, const Names& misdeclared)
        : m_run(rules.run), m_cutMarks(rules.cutMarks), m_misdeclared(misdeclared) {}

    /// `42` may have been a number or a string. The likelier comes first.
    std::vector<InferredResult> readings(const std::string& tool, const Sighting& sighting) const;

private:
    const Run& m_run;
    const std::vector<Regex>& m_cutMarks;
    const Names& m_misdeclared;
};

interpreter::ToolResult placeholderResult(CallId call);

struct InferenceTask {
    int step;
    const Run& run;
    const ResultReader& reader;
    const Comparison& comparison;
    const CodeFacts& facts;
    /// Runs the step with these results, and a placeholder for any other call that nothing answers.
    std::function<interpreter::StepResult(const InferredResults&)> attempt;
};

/// `first` is the step run with placeholders alone. Nothing if no results were found that reproduce the recording.
std::optional<InferredResults> inferResults(const InferenceTask& task, const interpreter::StepResult& first);

} // namespace gatewalk::replay
