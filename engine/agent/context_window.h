#pragma once

#include "transcript/model.h"

namespace gatewalk::agent {

/// The part of a conversation that is sent to the model: all of it, until the model's server finds that too long.
class ContextWindow {
public:
    /// `variables` are named where earlier steps are left out, since the model can still use them.
    std::vector<transcript::Utterance> shown(const std::vector<transcript::Utterance>& conversation,
                                             const std::vector<std::string>& variables) const;
    /// Leaves out the older half of the exchanges, or with one left cuts its texts to half. What the system and the
    /// user said always stays. False if nothing more can go.
    bool narrow(const std::vector<transcript::Utterance>& conversation);

private:
    /// Replies and results before this index are left out.
    size_t m_firstShown = 0;
    /// Replies and results before this index are cut to `m_longestText`.
    size_t m_firstUncut = 0;
    size_t m_longestText = 0;
};

} // namespace gatewalk::agent
