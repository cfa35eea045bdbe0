#pragma once

#include "policy/block.h"
#include "runtime/observer.h"

#include <compare>

namespace gatewalk::debug {

/// A moment in a program, the same in every run of it.
struct Position {
    static constexpr uint64_t kEnd = UINT64_MAX;

    int step = 1;
    /// The nodes entered so far in the step, or `kEnd` once it is over.
    uint64_t operation = 0;
    /// The events since the last node was entered.
    uint32_t event = 0;

    static Position startOf(int step) { return {step}; }
    static Position endOf(int step) { return {step, kEnd}; }
    auto operator<=>(const Position&) const = default;
};

enum class EventKind : uint8_t { Entered, Left, Called, Returned, Raised, Blocked, Quirk, Output, ToolCall, StepEnded };

struct Event {
    EventKind kind = EventKind::StepEnded;
    /// The gate that refused, if the kind is `Blocked`.
    policy::Gate gate{};
    /// How many calls are under way.
    uint32_t depth = 0;
    Position position;
    /// Valid while the run that it comes from lasts. Null at the end of a step.
    runtime::Place place;
};

/// What belongs to an event and is valid only while it is being reported.
struct EventDetail {
    runtime::Value value;
    std::string_view text;
    const policy::Block* block = nullptr;
    const policy::Quirk* quirk = nullptr;
};

/// Turns an evaluator's reports into `Event`s, each with its position.
class EventListener : public runtime::Observer {
public:
    void startStep(int step) { m_position = Position::startOf(step); }

private:
    virtual void happened(const Event& event, const EventDetail& detail) = 0;

    void report(EventKind kind, runtime::Place place, const EventDetail& detail);

    void entered(runtime::Place place) override;
    void left(runtime::Place place, runtime::Value value) override { report(EventKind::Left, place, {value}); }
    void called(runtime::Place place) override { report(EventKind::Called, place, {}); }
    void returned(runtime::Place place, runtime::Value value) override { report(EventKind::Returned, place, {value}); }
    void raised(runtime::Place place, runtime::Error* error) override;
    void blocked(runtime::Place place, const policy::Block& block) override {
        report(EventKind::Blocked, place, {.block = &block});
    }
    void quirked(runtime::Place place, const policy::Quirk& quirk) override {
        report(EventKind::Quirk, place, {.quirk = &quirk});
    }
    void printed(runtime::Place place, std::string_view text) override {
        report(EventKind::Output, place, {.text = text});
    }
    void toolCalled(runtime::Place place, std::string_view call, runtime::Value result) override {
        report(EventKind::ToolCall, place, {result, call});
    }

    Position m_position;
};

} // namespace gatewalk::debug
