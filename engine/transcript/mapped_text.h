#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gatewalk::transcript {

/// Text that remembers where in the file each part of it stood, through any number of layers of escapes.
/// File offsets count bytes of the file as UTF-8, after decompression and without a byte order mark.
class MappedText {
public:
    /// From `offset` up to the next anchor, text and file advance together.
    struct Anchor {
        size_t offset;
        size_t fileOffset;
    };

    MappedText() = default;
    /// `text` as it stands in the file at `fileOffset`.
    MappedText(std::string text, size_t fileOffset);
    static MappedText fromParts(std::string text, std::vector<Anchor> anchors);

    const std::string& text() const { return m_text; }
    const std::vector<Anchor>& anchors() const { return m_anchors; }
    bool empty() const { return m_text.empty(); }

    /// Where the byte at `offset` came from. The size of the text gives the place just after it.
    size_t fileOffset(size_t offset) const;
    /// The reverse, for a place in the file that lies within this text.
    std::optional<size_t> offsetAt(size_t fileOffset) const;

    /// `part` must be a view of `source.text()`.
    void append(const MappedText& source, std::string_view part);
    void append(const MappedText& source) { append(source, source.m_text); }
    /// Adds `decoded`, which the file spells differently, starting at `fileOffset`.
    void appendDecoded(std::string_view decoded, size_t fileOffset);
    /// Adds text that is not in the file at all.
    void appendUnmapped(std::string_view text);

    /// `part` must be a view of `text()`.
    MappedText slice(std::string_view part) const;
    /// The text without each occurrence of `part`.
    MappedText without(std::string_view part) const;

private:
    std::vector<Anchor>::const_iterator anchorAfter(size_t offset) const;
    void anchorEnd(size_t fileOffset);

    std::string m_text;
    std::vector<Anchor> m_anchors;
};

} // namespace gatewalk::transcript
