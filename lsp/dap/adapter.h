#pragma once

// One session of the Debug Adapter Protocol, on two threads.
//
// The reading thread, in `run`, answers the requests in order. A request that moves the program is answered at once,
// and the move is then made on a second thread, so that `pause` can still be read. `m_phase` says which of the two may
// use the driver and its debugger:
//
//     Configuring   Neither. The program starts once both `launch` and `configurationDone` have come.
//     Moving        The moving thread. The reading thread calls only `Driver::setStops`, `pause` and `abandon`.
//     Stopped       The reading thread, for `stackTrace`, `variables` and their like.
//     Ended         Neither.
//
// Say that the client sends `continue`, and then `pause`. The first gets its response, sets the phase to Moving and
// starts the move. The second gets its response, and then interrupts the driver until the move has returned. The moving
// thread sets the phase to Stopped and only then sends `stopped`, so the client's next request finds that phase. There
// is never more than one move at a time, and both threads send through `Channel`, which has a lock.

#include "lsp/dap/driver.h"
#include "lsp/dap/inspector.h"

#include <future>

namespace gatewalk::dap {

class Adapter {
public:
    explicit Adapter(rpc::MessageStream& stream) : m_stream(stream), m_channel(stream) {}

    /// Serves until `disconnect` or the end of the input, and returns the exit status.
    int run();

private:
    enum class Phase : uint8_t { Configuring, Moving, Stopped, Ended };

    void handle(const std::string& message);
    Json answer(const std::string& command, const Json& arguments);

    Json initialize(const Json& arguments);
    Json launch(const Json& arguments);
    Json configurationDone(const Json& arguments);
    Json setBreakpoints(const Json& arguments);
    Json setExceptionBreakpoints(const Json& arguments);
    Json setDataBreakpoints(const Json& arguments);
    Json breakpointLocations(const Json& arguments);
    Json threads(const Json& arguments);
    Json source(const Json& arguments);
    Json exceptionInfo(const Json& arguments);
    Json pause(const Json& arguments);
    Json terminate(const Json& arguments);
    Json disconnect(const Json& arguments);

    std::string pathOf(const std::string& spelt) const;
    const syntax::Source& stepCode(int step) const;
    std::string keyOf(const Json& source) const;
    Sites sitesOf(const Json& source) const;
    void passStops();

    void requireStopped() const;
    void startWhenReady();
    void startMove(const debug::Motion& motion, bool leavesLine, const char* arrival);
    void awaitMove();
    void announce(Halt halt, const char* arrival);
    void end();

    rpc::MessageStream& m_stream;
    Channel m_channel;
    Console m_console{m_channel};
    ClientCoordinates m_coordinates;
    Target m_target;
    Inspector m_inspector{m_target, m_coordinates};
    /// Null until the launch.
    std::unique_ptr<Driver> m_driver;

    Stops m_filters;
    /// The line breakpoints of each source, by its `keyOf`.
    std::map<std::string, std::vector<debug::Breakpoint>> m_breakpoints;
    bool m_isConfigured = false;
    bool m_stopsOnEntry = false;
    bool m_neverStops = false;

    /// What the current request sets off once it has been answered.
    std::function<void()> m_afterResponse;
    std::atomic<Phase> m_phase = Phase::Configuring;
    /// The client is leaving, and wants to hear of no more stops.
    std::atomic<bool> m_isLeaving = false;
    bool m_isDisconnected = false;
    Halt m_halt = Halt::AtStart;
    std::future<void> m_move;
};

} // namespace gatewalk::dap
