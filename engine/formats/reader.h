#pragma once

// How a log becomes runs and steps. A log's container, its API's spelling, its framework's convention for code and its
// host's wording of results vary independently, so each has a stage of its own:
//
//  1. The `documents` layer unpacks the file, and parses it into records one at a time. Records that are only a part of
//     a run, such as one message on each line, are first gathered (fragments/).
//  2. readers/search.h looks for runs at any depth of a record, and in its strings. Text goes to printed/.
//  3. spellings/ turns each API's JSON into the same list of `Message`s.
//  4. chat/ turns code that is marked in a message's text into a call, and then makes a step of each call that holds
//     code. shell/ finds the Python in a shell command.
//  5. results/ takes the host's words off each result, which leaves the output, the value and the error.
//
// Take a record with these two messages:
//
//     {"role": "assistant", "content": "<execute>print(6 * 7)</execute>"}
//     {"role": "user", "content": "Observation:\n42"}
//
// Stage 4 rewrites the first as a call with the code `print(6 * 7)`, and the second as its result. Stage 5 drops the
// label. That gives one step, whose recorded output is 42. smolagents' logs have readers of their own, in smolagents/.
//
// No format is recognised up front. The readers in catalogue.cpp each try the input, and the one that finds the most
// results wins. So a reader must give nothing for input that is not its own. Reading runs none of the log's code, and a
// step's code is a `MappedText`, which remembers where it stood in the file.

#include "documents/text_stream.h"
#include "formats/vocabulary.h"
#include "policy/policy_file.h"

#include <functional>
#include <string>
#include <vector>

namespace gatewalk::formats {

class Pool;

/// The file is readable text, but in no known format.
class UnknownFormat : public NotATranscript {
public:
    using NotATranscript::NotATranscript;
};

struct ReadOptions {
    policy::TranscriptSettings hints;
    /// Its Python reads Parquet.
    policy::HostSettings host;
    /// Parses lines on other threads.
    Pool* pool = nullptr;
    /// What is wrong in the policy file that these came from.
    std::vector<std::string> faults;
};

/// From the policy file nearest to `path`, or else to the working folder, and then from the flags.
ReadOptions readOptionsFor(const std::string& path, const policy::PolicyFlags& flags = {});

using RunHandler = std::function<void(Run)>;
using ProblemHandler = std::function<void(Problem)>;

/// Hands over each run as soon as it is read, so that memory follows the largest record. The format is found by
/// content. Throws ReadError if no run can be read; damage that leaves some is passed to `onProblem`. Both are
/// called on this thread and in the file's order.
void readRuns(TextStream input, const RunHandler& onRun, const ProblemHandler& onProblem,
              const ReadOptions& options = {});
/// The same for a file, which may also be an archive or a table.
void readRuns(const std::string& path, const RunHandler& onRun, const ProblemHandler& onProblem,
              const ReadOptions& options);

struct Transcript {
    std::vector<Run> runs;
    std::vector<Problem> problems;
};

/// The whole of a text at once. Throws ReadError.
Transcript readTranscript(TextStream input);

} // namespace gatewalk::formats
