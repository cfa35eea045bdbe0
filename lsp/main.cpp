#include "lsp/server.h"

#include <csignal>
#include <cstdio>

#include <unistd.h>

namespace {

constexpr const char* kUsage =
    "Usage: gatewalk-lsp [--stdio]\n"
    "The language server for the Python that AI agents write. An editor starts it and speaks\n"
    "LSP on its standard input and output; settings arrive that way too.\n";

} // namespace

int main(int argc, char** argv) {
    for (int i = 1; i < argc; ++i) {
        const std::string_view flag = argv[i];
        if (flag == "--version" || flag == "--help" || flag == "-h") {
            std::fputs(flag == "--version" ? "gatewalk-lsp " GATEWALK_VERSION "\n" : kUsage, stdout);
            return 0;
        }
        if (flag != "--stdio" && !flag.starts_with("--clientProcessId")) {
            std::fprintf(stderr, "gatewalk-lsp: error: argument %d is not known\n%s", i, kUsage);
            return 2;
        }
    }
    std::signal(SIGPIPE, SIG_IGN);
    gatewalk::rpc::MessageStream stream(STDIN_FILENO, STDOUT_FILENO);
    return gatewalk::lsp::Server(stream).run();
}
