#pragma once

#include "policy/policy.h"
#include "syntax/node.h"

#include <QString>

namespace gatewalk::gui {

struct OpenRun;

/// In a word or two: "profile", "gatewalk.toml:4".
QString sourceOf(const policy::Origin& origin);

/// A gate that a node meets.
struct GateCheck {
    policy::Gate gate;
    QString subject;
    bool hasPassed = true;
    /// The rule that decided, and where it was set.
    QString rule;
};

/// The gates that `node` meets while `step` runs. `actual` is the refusal that has just happened there, if any.
std::vector<GateCheck> gatesMetBy(const syntax::Node& node, const OpenRun& run, int step,
                                  const std::optional<policy::Block>& actual);

GateCheck refusedCheck(const policy::Block& block);
/// The guards that a call of `tool` has passed if it has a result.
std::vector<GateCheck> guardsPassedBy(std::string_view tool, const policy::Policy& policy);

} // namespace gatewalk::gui
