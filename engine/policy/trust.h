#pragma once

// The user's trust in policy files. It is kept outside any project, and holds for one exact text at one path.

#include "syntax/source.h"

namespace gatewalk::policy {

/// `$XDG_CONFIG_HOME/gatewalk/trust.json`, or the same under `~/.config`.
std::string trustStorePath();

/// Whether the user trusts this text at the path `file.name()`.
bool isTrusted(const syntax::Source& file);
/// Gives or withdraws trust. Throws `files::FileError`.
void setTrusted(const syntax::Source& file, bool trusted);

} // namespace gatewalk::policy
