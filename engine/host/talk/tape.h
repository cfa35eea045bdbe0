#pragma once

#include "base/chain.h"
#include "host/talk/line.h"

namespace gatewalk::host {

/// Lines, of which only the first few megabytes are in memory, and the rest in a temporary file. A copy shares all but
/// the last few lines, and can go on in its own way.
class Tape {
    class File;
    struct Block;

public:
    /// A place on a tape. The digest covers all lines before it, so equal marks mean equal pasts.
    struct Mark {
        uint64_t size = 0;
        size_t digest = 0;

        bool operator==(const Mark&) const = default;
    };

    bool empty() const { return m_end.size == 0; }
    Mark end() const { return m_end; }
    bool operator==(const Tape& other) const { return m_end == other.m_end; }

    /// If the tape would pass `mostBytes`, or the disk is full, this line and all later ones move `end` but are not
    /// stored.
    void append(LineKind kind, std::string_view body, uint64_t mostBytes = UINT64_MAX);
    bool isWhole() const { return m_storedSize == m_end.size; }
    /// Goes back to one of its own marks.
    void truncate(Mark mark);
    /// Whether `mark` is one of its own.
    bool passes(Mark mark) const;

    /// The tape does not change while it is read.
    class Reader {
    public:
        explicit Reader(const Tape& tape, Mark start = {0, 0});

        /// Nothing at the end. It is valid until `advance`.
        const std::optional<LineView>& line() const { return m_line; }
        /// The mark before the line.
        Mark mark() const { return m_mark; }
        void advance();

        Reader(const Reader&) = delete;
        Reader& operator=(const Reader&) = delete;

    private:
        void load();

        const Tape& m_tape;
        std::vector<const Block*> m_blocks;
        size_t m_nextBlock = 0;
        std::string m_loaded;
        std::string_view m_rest;
        std::optional<LineView> m_line;
        Mark m_mark;
    };

private:
    struct Block {
        Mark start;
        std::string bytes;
        /// If this is set, the block's bytes are in the file, and not in `bytes`.
        std::shared_ptr<File> file;
        uint64_t offset = 0;
        uint64_t size = 0;
    };

    bool seal(std::string_view more);
    /// From the one that holds `position` on.
    std::vector<const Block*> blocksFrom(uint64_t position) const;

    Chain<Block> m_blocks;
    std::shared_ptr<File> m_file;
    std::string m_tail;
    Mark m_tailStart;
    Mark m_end;
    uint64_t m_storedSize = 0;
};

} // namespace gatewalk::host
