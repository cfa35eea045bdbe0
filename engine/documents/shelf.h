#pragma once

#include "base/descriptor.h"
#include "documents/data.h"

#include <unordered_map>

namespace gatewalk::documents {

/// Keeps values until they are wanted: the first few megabytes in memory, and the rest in a temporary file that has no
/// name. The input itself cannot serve, as it may be a pipe or compressed. Without room for that file, all stay in
/// memory.
class Shelf {
public:
    struct Ticket {
        size_t offset = 0;
        size_t size = 0;
    };

    Ticket put(const Data& value);
    /// Once for each ticket. Throws ReadError.
    Data take(Ticket ticket);

    bool hasOverflowed() const { return m_file.has_value(); }

private:
    bool write(std::string_view bytes, size_t offset);

    /// The values that stay in memory, by the offset that each would have had in the file.
    std::unordered_map<size_t, std::string> m_inMemory;
    size_t m_bytesInMemory = 0;
    size_t m_end = 0;
    /// Closed if it could not be made.
    std::optional<Descriptor> m_file;
};

} // namespace gatewalk::documents
