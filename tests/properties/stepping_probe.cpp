// stepping_probe PROFILE FILE...: debugs the files as the steps of one program, and prints the first disagreement
// between running, stepping, and going back and forth; or else the number of stops.

#include "syntax/source_file.h"
#include "tests/debug/visible_state.h"

#include <iostream>
#include <random>

using namespace gatewalk;
using namespace gatewalk::debug;

namespace {

constexpr int kJumps = 12;
constexpr size_t kLongestWalk = 8;
const Motion kForward{Motion::Kind::Into, Direction::Forward, Granularity::Node};
const Motion kBack{Motion::Kind::Into, Direction::Backward, Granularity::Node};

void requireSame(const std::string& what, const std::string& actual, const std::string& expected) {
    if (actual != expected)
        throw std::runtime_error(what + "\n  gives " + actual + "\n  not   " + expected);
}

std::string endState(Debugger& debugger) {
    std::string state = debugger.snapshot().output + std::to_string(debugger.snapshot().operations);
    for (const ValueView& variable : debugger.variables(0))
        state += " " + variable.name + "=" + variable.value.substr(0, 100);
    return state;
}

std::string endStateOfPlainRun(const Program& program) {
    interpreter::Interpreter plain(program.setup);
    interpreter::StepResult last;
    for (const ProgramStep& step : program.steps)
        last = plain.run(step.code);
    std::string state = last.output + std::to_string(last.operations);
    for (const interpreter::VariablePreview& variable : plain.variables())
        state += " " + variable.name + "=" + variable.value.substr(0, 100);
    return state;
}

size_t compareWays(const Program& program) {
    Debugger debugger(program);
    std::vector<std::pair<Position, std::string>> stops;
    while (debugger.move(kForward) == StopReason::Arrived)
        stops.emplace_back(debugger.snapshot().position, stateOf(debugger));
    const std::string expected = endStateOfPlainRun(program);
    requireSame("stepping to the end", endState(debugger), expected);

    std::mt19937 random(stops.size());
    for (int jump = 0; jump < kJumps && !stops.empty(); ++jump) {
        const size_t start = random() % stops.size();
        const size_t length = std::min<size_t>(start, random() % kLongestWalk);
        debugger.goTo(stops[start].first);
        requireSame("jumping", stateOf(debugger), stops[start].second);
        for (size_t i = 1; i <= length; ++i) {
            debugger.move(kBack);
            requireSame("going back", stateOf(debugger), stops[start - i].second);
        }
        for (size_t i = 1; i <= length; ++i) {
            debugger.move(kForward);
            requireSame("going back and then forward", stateOf(debugger), stops[start - length + i].second);
        }
    }
    debugger.move({Motion::Kind::Continue});
    requireSame("continuing to the end", endState(debugger), expected);
    return stops.size();
}

} // namespace

int main(int argc, char** argv) try {
    Program program;
    program.setup.policy.profile = policy::profileNamed(argv[1]).value();
    for (int i = 2; i < argc; ++i)
        program.steps.push_back({syntax::readSourceFile(argv[i])});
    std::cout << compareWays(program) << '\n';
} catch (const std::exception& error) {
    std::cout << error.what() << '\n';
    return 1;
}
