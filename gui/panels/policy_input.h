#pragma once

// The questions that the policy panel asks, and the answers that it suggests.

#include "gui/core/run_collection.h"
#include "policy/settings.h"

class QWidget;

namespace gatewalk::gui {

/// For a list: what the open runs were refused, and then all that it is known to take.
QStringList likelyEntries(const policy::Setting& setting, const RunCollection& runs);

/// For any other key: a new value in TOML spelling. Nothing if the user cancels, or keeps the one in `current`.
std::optional<std::string> askForValue(QWidget* parent, const policy::Setting& setting, policy::Policy current);

/// Shows the settings that trusting the file would turn on.
bool askToTrust(QWidget* parent, const QString& path);

} // namespace gatewalk::gui
