#include "interpreter/interpreter.h"

#include <iostream>

using namespace gatewalk::interpreter;

int main() {
    const Tool price{"price", [](const ToolCall&) { return ToolResult{.text = "2.5"}; }};
    Interpreter interpreter({.tools = {price}, .variables = {{"items", "['tea', 'milk']"}}});

    for (const char* code : {"sum(price(item) for item in items)", "import os"}) {
        const StepResult result = interpreter.run({"step", code});
        std::cout << (result.error ? result.error->message : *result.value) << '\n';
    }
}
