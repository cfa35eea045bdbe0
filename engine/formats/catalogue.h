#pragma once

// All formats. Each that can read an input is scored by how many results it finds, and the best wins.

#include "formats/readers.h"

namespace gatewalk::formats {

Runs readBestOfNode(const Data& node, const Hints& hints);
Runs readBestOfText(const MappedText& text, const Hints& hints);
Runs readBestOfMessages(Messages messages, const Hints& hints);

/// What `--format` takes.
std::vector<std::string_view> formatNames();

} // namespace gatewalk::formats
