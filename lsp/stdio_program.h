#pragma once

#include "rpc/message_stream.h"

#include <span>

namespace gatewalk::lsp {

/// The `main` of a program that an editor starts and talks to on its standard input and output.
int runOnStdio(const char* name, const char* purpose, std::span<char*> arguments, int (*serve)(rpc::MessageStream&));

} // namespace gatewalk::lsp
