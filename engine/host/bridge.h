#pragma once

#include "host/link.h"

namespace gatewalk::host {

struct BridgeOptions {
    bool keepsPreviews = false;
    bool mayRepeatWrites = false;
};

/// One interpreter's way to the libraries of the host's Python. It starts no worker until it has to.
/// It is used inside the runtime's scope, and outlives the runtime.
class Bridge final : public runtime::Foreign {
public:
    Bridge(BridgeOptions options, workspace::JournaledFiles& files);

    static Bridge& current() { return static_cast<Bridge&>(runtime::foreign()); }

    void startStep(const StepJournal& journal);
    /// When the step's code has ended, makes sure that neither side has changed something unknown to the other.
    void settle();
    Tape finishStep();
    std::optional<std::string> collectFiles(uint64_t mostBytes) { return m_link.conversation.collectFiles(mostBytes); }
    bool wasUsedInStep() const { return m_link.conversation.wasUsedInStep(); }
    std::chrono::nanoseconds timeInLibraries() const { return m_link.conversation.timeInLibraries(); }

    /// The bridge's part of a checkpoint, which is saved and restored together with the heap.
    struct Checkpoint {
        Conversation::State conversation;
        ObjectTable objects;
        Twins twins;
        Loans loans;
        Pins pins;
    };
    Checkpoint save() const {
        return {m_link.conversation.state(), m_link.objects, m_link.twins, m_link.loans, m_link.pins};
    }
    void restore(const Checkpoint& checkpoint);

    /// Has the worker do one of the operations in resources/worker/operations.py. Raises what that raises.
    Value ask(runtime::Str* operation, runtime::Args args) { return request(operation, args, true); }
    Value getAttribute(Value object, Value name);
    /// Sends an array's `__getitem__` or `__setitem__` that no loan could serve, and starts a loan if the streak calls
    /// for it.
    Value indexArray(runtime::Args args);
    /// What the worker has said that this call would give; absent if it has to be asked.
    Value foreseen(Value handle, runtime::Str* method, Value argument) const;
    Loans& loans() { return m_link.loans; }
    Value recall(Value handle, std::string_view method) { return m_link.previews.recall(handle, method); }
    bool hasHandles() const { return m_link.objects.hasMirrors(); }
    /// Whether the class is a library's, or one that both sides have.
    bool isKnownToHost(Value type) const;

    runtime::Module* importModule(runtime::Str* name) override;
    std::string_view obstacle() const override { return m_obstacle; }
    Value moduleAttribute(runtime::Module* module, runtime::Str* name) override;
    void setModuleAttribute(runtime::Module* module, runtime::Str* name, Value value) override;
    Value moduleNames(runtime::Module* module) override;
    std::string_view functionName(Value handle) override { return m_link.objects.functionName(handle); }
    bool isInstance(Value handle, Value type) override;
    Value plainContainer(Value handle) override;
    void noteEdit(runtime::Object* container, const runtime::Edit& edit) noexcept override {
        m_link.twins.noteEdit(container, edit);
    }
    std::optional<runtime::ForeignPreview> preview(Value value) override { return m_link.previews.of(value); }

private:
    /// Without `gatesResult`, the gates see what is inside the result, but the result itself is left to the caller.
    /// Absent if no worker could be started.
    Value request(runtime::Str* operation, runtime::Args args, bool gatesResult);

    Link m_link;
    std::string m_obstacle;
    /// The last request was answered by a journal of version 1. Those hold every request, so no attribute may be
    /// pinned.
    bool m_wasInFirstFormat = false;
};

} // namespace gatewalk::host
