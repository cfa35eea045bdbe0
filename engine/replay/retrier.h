#pragma once

#include "replay/swallowed.h"

namespace gatewalk::replay {

/// An interpreter in which the next step can be tried several times. A checkpoint is made only when a second try asks
/// for one, by repeating the steps since the last, so no step is repeated more than once.
class Retrier {
public:
    /// Answers the calls that the journal of a try does not.
    using Answer = std::function<interpreter::ToolResult(const interpreter::ToolCall&)>;

    Retrier(interpreter::Setup setup, const std::atomic<bool>* cancelled);
    Retrier(const Retrier&) = delete;
    Retrier& operator=(const Retrier&) = delete;

    /// `options` needs only what is particular to this try.
    interpreter::StepResult attempt(const syntax::Source& code, interpreter::Journal journal, Answer answer,
                                    interpreter::StepOptions options);
    /// Goes on from `result`, which the last attempt gave.
    void keep(const interpreter::StepResult& result);
    void startAfresh();
    /// The exceptions that the last attempt swallowed.
    std::vector<SwallowedError> takeSwallowed() { return m_watch.take(); }

private:
    struct Past {
        std::shared_ptr<const syntax::Source> code;
        interpreter::Journal journal;
        interpreter::StepOptions options;
    };

    void goBack();

    interpreter::Setup m_setup;
    const std::atomic<bool>* m_cancelled;
    SwallowWatch m_watch;
    std::unique_ptr<interpreter::Interpreter> m_interpreter;
    std::shared_ptr<const interpreter::Interpreter::Checkpoint> m_checkpoint;
    std::vector<Past> m_sinceCheckpoint;
    /// The options of an attempt that has run and has not been kept.
    std::optional<interpreter::StepOptions> m_tried;
    Answer m_answer;
};

} // namespace gatewalk::replay
