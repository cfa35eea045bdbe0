#include "lsp/stdio_program.h"

#include <fmt/core.h>

#include <csignal>

#include <unistd.h>

namespace gatewalk::lsp {

int runOnStdio(const char* name, const char* purpose, std::span<char*> arguments, int (*serve)(rpc::MessageStream&)) {
    const std::string usage = fmt::format("Usage: {} [--stdio]\n{}\nAn editor starts it, and talks to it on its "
                                          "standard input and output. Settings arrive that way too.\n",
                                          name, purpose);
    for (size_t i = 1; i < arguments.size(); ++i) {
        const std::string_view flag = arguments[i];
        if (flag == "--version" || flag == "--help" || flag == "-h") {
            fmt::print("{}", flag == "--version" ? fmt::format("{} {}\n", name, GATEWALK_VERSION) : usage);
            return 0;
        }
        if (flag != "--stdio" && !flag.starts_with("--clientProcessId")) {
            fmt::print(stderr, "{}: error: argument {} is not known\n{}", name, i, usage);
            return 2;
        }
    }
    std::signal(SIGPIPE, SIG_IGN);
    constexpr size_t kMaxMessageBytes = size_t{64} << 20U;
    rpc::MessageStream stream(STDIN_FILENO, STDOUT_FILENO, rpc::Framing::ContentLength, kMaxMessageBytes);
    return serve(stream);
}

} // namespace gatewalk::lsp
