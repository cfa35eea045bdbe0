#include "lsp/server.h"
#include "lsp/stdio_program.h"

int main(int argc, char** argv) {
    using namespace gatewalk;
    return lsp::runOnStdio("gatewalk-lsp", "The language server (LSP) for the Python that AI agents write.",
                           {argv, argv + argc}, [](rpc::MessageStream& stream) { return lsp::Server(stream).run(); });
}
