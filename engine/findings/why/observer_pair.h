#pragma once

#include "runtime/observer.h"

namespace gatewalk::findings {

/// Tells two observers of everything, in order.
class ObserverPair final : public runtime::Observer {
public:
    ObserverPair(Observer& first, Observer& second) : m_first(first), m_second(second) {}

private:
    using Place = runtime::Place;
    using Value = runtime::Value;

    template <class Report, class... Arguments>
    void tell(Report report, const Arguments&... arguments) {
        (m_first.*report)(arguments...);
        (m_second.*report)(arguments...);
    }

    void entered(Place place) override { tell(&Observer::entered, place); }
    void left(Place place, Value value) override { tell(&Observer::left, place, value); }
    void abandoned(Place place) override { tell(&Observer::abandoned, place); }
    void raised(Place place, runtime::Error* error) override { tell(&Observer::raised, place, error); }
    void called(Place place) override { tell(&Observer::called, place); }
    void returned(Place place, Value value) override { tell(&Observer::returned, place, value); }
    void blocked(Place place, const policy::Block& block) override { tell(&Observer::blocked, place, block); }
    void quirked(Place place, const policy::Quirk& quirk) override { tell(&Observer::quirked, place, quirk); }
    void sensed(Place place, runtime::Sense sense) override { tell(&Observer::sensed, place, sense); }
    void usedFile(Place place, std::string_view path, runtime::FileUse how) override {
        tell(&Observer::usedFile, place, path, how);
    }
    void printed(Place place, std::string_view text) override { tell(&Observer::printed, place, text); }
    void toolCalled(Place place, std::string_view call, Value result) override {
        tell(&Observer::toolCalled, place, call, result);
    }

    Observer& m_first;
    Observer& m_second;
};

} // namespace gatewalk::findings
