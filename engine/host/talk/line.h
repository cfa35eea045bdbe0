#pragma once

// The lines of the talk with the worker. Recordings store them and resources/worker reads them, so the characters that
// stand for their kinds must not change.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gatewalk::host {

enum class LineKind : char {
    // The program's course depends on these, so a repeat must meet them in the same order.

    /// A message, as wire.h describes it.
    FromEngine = '>',
    FromWorker = '<',
    /// What the worker wrote to its standard output, and to its standard error.
    Printed = '*',
    PrintedError = '2',
    /// The containers and stand-ins that no library holds any more: a list of numbers, in marshal's format.
    Dropped = 'd',
    /// The worker was told to break off a call: the letter of a `Loss::Cause`.
    Interrupted = 'i',
    /// How the worker was lost: the same letter, and then the detail.
    Lost = '!',
    /// `Conversation::confirm` said yes. The body is the topic.
    Confirmed = 'y',
    /// A line of a recording of version 1: see first_format.h.
    FirstFormat = '1',

    // These depend on the collector, the clock and who is watching. They are words in ASCII.

    /// The numbers of the handles and containers that the engine dropped.
    Released = '-',
    /// The seed of the worker's randomness.
    Seed = '+',
    /// A worker started without the past.
    FreshStart = '0',
    /// Objects' numbers and fingerprints in turn. A rebuilt worker drops each object whose fingerprint is different.
    Expected = '$',
    /// A key and its preview, kept until the next one. Alone, it forgets them all.
    Preview = '=',
    /// A preview that holds until the next message.
    Glance = '~',
    /// The rest of the talk was not kept, so a worker must be asked again.
    Cut = '.',

    // These are in no journal.

    /// Tells a new worker how many numbers of objects are used up.
    ObjectCount = '#',
    /// Sets the worker's TZ or, alone, gives it the machine's again.
    Zone = '@',
    /// A `workspace::ChangeList`. The step's journal of files has what matters of it.
    Files = '&',
    /// Asks for the worker's changes to files, up to the given number of bytes.
    FilesWanted = '?',
    /// Asks what is to be `Expected` of the objects with these numbers, or of all.
    Fingerprints = '%',
    /// If a library reads a file that changed after this time, all fingerprints count as different.
    FilesUnchangedSince = '^',
};

constexpr bool isSaidByWorker(LineKind kind) {
    return kind == LineKind::FromWorker || kind == LineKind::Printed || kind == LineKind::PrintedError ||
           kind == LineKind::Dropped;
}

constexpr bool shapesRun(LineKind kind) {
    return isSaidByWorker(kind) || kind == LineKind::FromEngine || kind == LineKind::Interrupted ||
           kind == LineKind::Lost || kind == LineKind::Confirmed || kind == LineKind::FirstFormat;
}

struct LineView {
    LineKind kind;
    std::string_view body;
};

struct Line {
    LineKind kind;
    std::string body;
};

/// A line is stored and sent as its kind, the size of its body in four bytes, the lowest first, and its body.
constexpr size_t kLineHeaderSize = 5;

constexpr uint32_t readWord(std::string_view bytes) {
    uint32_t word = 0;
    for (size_t i = 0; i < 4; ++i)
        word |= uint32_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
    return word;
}

inline void appendWord(std::string& bytes, uint32_t word) {
    const char parts[] = {static_cast<char>(word), static_cast<char>(word >> 8U), static_cast<char>(word >> 16U),
                          static_cast<char>(word >> 24U)};
    bytes.append(parts, sizeof parts);
}

/// Takes the first line off `bytes`. Nothing if they do not hold a whole one.
constexpr std::optional<LineView> takeLine(std::string_view& bytes) {
    if (bytes.size() < kLineHeaderSize || bytes.size() - kLineHeaderSize < readWord(bytes.substr(1)))
        return std::nullopt;
    const LineView line{static_cast<LineKind>(bytes[0]), bytes.substr(kLineHeaderSize, readWord(bytes.substr(1)))};
    bytes.remove_prefix(kLineHeaderSize + line.body.size());
    return line;
}

} // namespace gatewalk::host
