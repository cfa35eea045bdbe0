#pragma once

// The tools of a Model Context Protocol server on stdio.

#include "jail/process.h"
#include "tools/tool.h"

namespace gatewalk::tools {

struct McpServer {
    std::string name;
    /// Goes before the names of its tools.
    std::string prefix;
    jail::Command command;
    policy::Origin origin;
};

struct McpTools {
    /// The server runs for as long as one of them exists.
    std::vector<LiveTool> tools;
    std::vector<std::string> warnings;
};

/// Starts the server. A failure is a warning.
McpTools connectTo(const McpServer& server);

} // namespace gatewalk::tools
