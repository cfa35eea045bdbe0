#pragma once

#include "debug/debugger.h"
#include "lsp/dap/channel.h"

namespace gatewalk::dap {

/// Everything that makes a `continue` stop.
struct Stops {
    debug::Breakpoints breakpoints;
    /// An exception that ends its step.
    bool onUncaught = false;
};

/// The places in one of the client's sources at which a breakpoint can be.
class Sites {
public:
    void addStep(int step, const syntax::Source& code);

    /// Answers `breakpointLocations`.
    Json list(const Json& arguments, const ClientCoordinates& coordinates) const;
    /// Moves a client's breakpoint to a site, and adds it to `placed`. Returns the protocol's account of it.
    Json place(const Json& wanted, const ClientCoordinates& coordinates, std::vector<debug::Breakpoint>& placed) const;

    /// The message for a breakpoint that finds no site.
    std::string lack = "There is no code on or after this line.";

private:
    struct Site {
        int step;
        /// In UTF-16 units, for the client.
        syntax::Position position;
        /// In code points, for the debugger.
        uint32_t column;
        bool isStatement;
    };

    const Site* nearest(uint32_t line, uint32_t column) const;

    /// In the order of the text.
    std::vector<Site> m_sites;
    /// The first and last lines of the steps that have a syntax error.
    std::vector<std::pair<uint32_t, uint32_t>> m_unparsed;
};

/// The capability `exceptionBreakpointFilters`.
Json exceptionFilters();
/// The ids of the exception filters that are on until the client chooses.
Json defaultFilters();
/// Turns on these filters and no others. Returns the protocol's account of each.
Json applyFilters(const Json& ids, Stops& stops);

} // namespace gatewalk::dap
