#include "documents/shelf.h"

#include "documents/text_stream.h"

#include <cerrno>
#include <cstring>
#include <sys/resource.h>
#include <unistd.h>

namespace gatewalk::documents {

namespace {

constexpr size_t kMostBytesInMemory = size_t{8} << 20U;

// Values are packed in a format of our own, as JSON would lose each string's place in the input file.

void packCount(size_t count, std::string& out) {
    for (; count >= 0x80; count >>= 7U)
        out += static_cast<char>(count | 0x80U);
    out += static_cast<char>(count);
}

void packText(std::string_view text, std::string& out) {
    packCount(text.size(), out);
    out += text;
}

void pack(const Data& value, std::string& out) {
    packCount(static_cast<size_t>(value.kind), out);
    packText(value.text(), out);
    packCount(value.scalar.anchors().size(), out);
    for (const auto& [offset, fileOffset] : value.scalar.anchors()) {
        packCount(offset, out);
        packCount(fileOffset, out);
    }
    packCount(value.keys.size(), out);
    for (const std::string& key : value.keys)
        packText(key, out);
    packCount(value.items.size(), out);
    for (const Data& item : value.items)
        pack(item, out);
}

size_t unpackCount(std::string_view& bytes) {
    size_t count = 0;
    for (unsigned shift = 0;; shift += 7) {
        const size_t byte = static_cast<unsigned char>(bytes.front());
        bytes.remove_prefix(1);
        count |= (byte & 0x7FU) << shift;
        if (byte < 0x80)
            return count;
    }
}

std::string unpackText(std::string_view& bytes) {
    const size_t size = unpackCount(bytes);
    std::string text(bytes.substr(0, size));
    bytes.remove_prefix(size);
    return text;
}

Data unpack(std::string_view& bytes) {
    Data value{.kind = static_cast<Data::Kind>(unpackCount(bytes))};
    std::string text = unpackText(bytes);
    std::vector<MappedText::Anchor> anchors(unpackCount(bytes));
    for (MappedText::Anchor& anchor : anchors)
        anchor = {unpackCount(bytes), unpackCount(bytes)};
    value.scalar = MappedText::fromParts(std::move(text), std::move(anchors));
    value.keys.resize(unpackCount(bytes));
    for (std::string& key : value.keys)
        key = unpackText(bytes);
    value.items.resize(unpackCount(bytes));
    for (Data& item : value.items)
        item = unpack(bytes);
    return value;
}

} // namespace

Shelf::Ticket Shelf::put(const Data& value) {
    std::string bytes;
    pack(value, bytes);
    const Ticket ticket{m_end, bytes.size()};
    m_end += ticket.size;
    if (m_bytesInMemory + ticket.size <= kMostBytesInMemory || !write(bytes, ticket.offset)) {
        m_bytesInMemory += ticket.size;
        bytes.shrink_to_fit();
        m_inMemory.emplace(ticket.offset, std::move(bytes));
    }
    return ticket;
}

bool Shelf::write(std::string_view bytes, size_t offset) {
    if (!m_file)
        m_file = openTemporaryFile();
    // Writing beyond `ulimit -f` would end the process.
    if (rlimit limit{}; getrlimit(RLIMIT_FSIZE, &limit) == 0 && offset + bytes.size() > limit.rlim_cur)
        return false;
    return pwrite(m_file->get(), bytes.data(), bytes.size(), static_cast<off_t>(offset)) == std::ssize(bytes);
}

Data Shelf::take(Ticket ticket) {
    std::string bytes;
    if (auto kept = m_inMemory.extract(ticket.offset)) {
        bytes = std::move(kept.mapped());
        m_bytesInMemory -= ticket.size;
    } else {
        bytes.resize(ticket.size);
        if (pread(m_file->get(), bytes.data(), ticket.size, static_cast<off_t>(ticket.offset)) != std::ssize(bytes))
            throw ReadError(std::string("a temporary file cannot be read: ") + std::strerror(errno));
    }
    std::string_view rest = bytes;
    return unpack(rest);
}

} // namespace gatewalk::documents
