#include "host/talk/tape.h"

#include "base/descriptor.h"

#include <atomic>

#include <fcntl.h>
#include <unistd.h>

namespace gatewalk::host {
namespace {

constexpr size_t kBlockSize = size_t{64} << 10U;
constexpr uint64_t kMostInMemory = uint64_t{4} << 20U;

Tape::Mark markAfter(Tape::Mark mark, LineView line) {
    return {mark.size + kLineHeaderSize + line.body.size(),
            (mark.digest * 31 + std::hash<std::string_view>()(line.body)) * 31 + static_cast<size_t>(line.kind)};
}

} // namespace

/// A temporary file, which is only ever appended to.
class Tape::File {
public:
    /// Where the two parts now start, one after the other.
    std::optional<uint64_t> add(std::string_view first, std::string_view second) {
        const uint64_t start = m_size.fetch_add(first.size() + second.size());
        return write(first, start) && write(second, start + first.size()) ? std::optional(start) : std::nullopt;
    }

    /// Shorter if the disk fails.
    std::string read(uint64_t offset, size_t size) const {
        std::string bytes(size, '\0');
        size_t done = 0;
        for (ssize_t count = 1; done < size && count > 0; done += std::max<ssize_t>(count, 0))
            count = pread(m_descriptor.get(), bytes.data() + done, size - done, static_cast<off_t>(offset + done));
        bytes.resize(done);
        return bytes;
    }

private:
    bool write(std::string_view bytes, uint64_t offset) const {
        for (ssize_t count = 0; !bytes.empty(); bytes.remove_prefix(count), offset += count) {
            count = pwrite(m_descriptor.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
            if (count <= 0)
                return false;
        }
        return true;
    }

    Descriptor m_descriptor = openTemporaryFile();
    std::atomic<uint64_t> m_size = 0;
};

void Tape::append(LineKind kind, std::string_view body, uint64_t mostBytes) {
    const bool wasWhole = isWhole();
    m_end = markAfter(m_end, {kind, body});
    if (!wasWhole || m_end.size > mostBytes || body.size() > UINT32_MAX)
        return;
    m_tail.push_back(static_cast<char>(kind));
    appendWord(m_tail, body.size());
    if (m_tail.size() + body.size() < kBlockSize)
        m_tail.append(body);
    else if (!seal(body))
        return m_tail.resize(m_tail.size() - kLineHeaderSize);
    m_storedSize = m_end.size;
}

/// Makes a block of the tail and `more`.
bool Tape::seal(std::string_view more) {
    Block block{.start = m_tailStart, .size = m_tail.size() + more.size()};
    if (m_end.size <= kMostInMemory) {
        block.bytes.reserve(block.size);
        block.bytes.append(m_tail).append(more);
    } else {
        block.file = m_file = m_file ? m_file : std::make_shared<File>();
        const std::optional<uint64_t> offset = m_file->add(m_tail, more);
        if (!offset)
            return false;
        block.offset = *offset;
    }
    m_blocks.push(std::move(block));
    m_tail.clear();
    m_tailStart = m_end;
    return true;
}

std::vector<const Tape::Block*> Tape::blocksFrom(uint64_t position) const {
    std::vector<const Block*> blocks;
    for (size_t count = 1; position < m_tailStart.size && (blocks.empty() || blocks[0]->start.size > position);
         count *= 2)
        blocks = m_blocks.from(m_blocks.size() - std::min(count, m_blocks.size()));
    std::erase_if(blocks, [position](const Block* block) { return block->start.size + block->size <= position; });
    return blocks;
}

void Tape::truncate(Mark mark) {
    m_end = mark;
    if (mark.size > m_storedSize)
        return;
    if (const std::vector<const Block*> blocks = blocksFrom(mark.size); !blocks.empty()) {
        const Block& last = *blocks.front();
        m_tailStart = last.start;
        const size_t kept = mark.size - last.start.size;
        m_tail = last.file ? last.file->read(last.offset, kept) : last.bytes.substr(0, kept);
        m_blocks.truncate(m_blocks.size() - blocks.size());
    }
    m_tail.resize(mark.size - m_tailStart.size);
    m_storedSize = mark.size;
}

bool Tape::passes(Mark mark) const {
    if (mark.size >= m_end.size || mark.size > m_storedSize)
        return mark == m_end;
    const std::vector<const Block*> blocks = blocksFrom(mark.size);
    Reader reader(*this, blocks.empty() ? m_tailStart : blocks.front()->start);
    while (reader.line() && reader.mark().size < mark.size)
        reader.advance();
    return reader.mark() == mark;
}

Tape::Reader::Reader(const Tape& tape, Mark start)
    : m_tape(tape), m_blocks(tape.blocksFrom(start.size)), m_mark(start) {
    load();
    const uint64_t skipped = start.size - (m_blocks.empty() ? tape.m_tailStart : m_blocks.front()->start).size;
    m_rest.remove_prefix(std::min<uint64_t>(skipped, m_rest.size()));
    m_line = takeLine(m_rest);
}

void Tape::Reader::load() {
    const size_t index = m_nextBlock++;
    if (index >= m_blocks.size())
        m_rest = index == m_blocks.size() ? m_tape.m_tail : std::string_view();
    else if (const Block& block = *m_blocks[index]; block.file)
        m_rest = m_loaded = block.file->read(block.offset, block.size);
    else
        m_rest = block.bytes;
}

void Tape::Reader::advance() {
    m_mark = markAfter(m_mark, *m_line);
    if (m_rest.empty())
        load();
    m_line = takeLine(m_rest);
}

} // namespace gatewalk::host
