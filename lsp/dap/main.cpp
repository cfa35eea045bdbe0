#include "lsp/dap/adapter.h"
#include "lsp/stdio_program.h"

int main(int argc, char** argv) {
    using namespace gatewalk;
    return lsp::runOnStdio("gatewalk-dap", "The debug adapter (DAP) for the Python that AI agents write.",
                           {argv, argv + argc}, [](rpc::MessageStream& stream) { return dap::Adapter(stream).run(); });
}
