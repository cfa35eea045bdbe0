#include "debug/debugger.h"
#include "debug/scratch.h"
#include "debug/step_map.h"
#include "visible_state.h"

#include <QTest>
#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <ranges>
#include <thread>

using namespace gatewalk;
using namespace gatewalk::debug;
using Kind = Motion::Kind;
using policy::Profile;

namespace {

const char* const kBusyProgram = R"(import random
def scale(x, by=2):
    try:
        return x * by + random.randint(0, 9)
    except TypeError:
        return 0
class Box:
    def __init__(self, v):
        self.v = v
total = 0
for i, v in enumerate([3, None, 5]):
    if v is not None and not v < 4 or i == 0:
        total += Box(scale(v)).v
    elif scale(v):
        continue
names = sorted(["b", "a"], key=lambda s: s.upper())
print(f"{total:>4}", sum(n * n for n in range(3)), {k: len(k) for k in names})
a, b = 1, lookup(total > -1)
[][0]
)";

Program programOf(const std::vector<std::string>& steps, Profile profile = Profile::Standard) {
    Program program;
    program.setup.policy.profile = profile;
    for (const std::string& code : steps)
        program.steps.push_back({{"step.py", code}});
    return program;
}

std::string valueOf(Debugger& debugger, const std::string& expression) {
    return debugger.view({.root = expression}).value;
}

Motion backward(Kind kind, Granularity granularity = Granularity::Statement) {
    return {kind, Direction::Backward, granularity};
}

const Motion kNextNode{Kind::Into, Direction::Forward, Granularity::Node};

} // namespace

#define COMPARE_TEXT(actual, expected) QCOMPARE(QString::fromStdString(actual), QString::fromStdString(expected))

class DebuggerTest : public QObject {
    Q_OBJECT

    static Profile profile() {
        QFETCH_GLOBAL(bool, isWalker);
        return isWalker ? Profile::Smolagents : Profile::Standard;
    }

private slots:
    void aFarBreakpointIsTheSameStopAsBySearching() {
        const std::string define = "def rare(n):\n    return -n\n";
        const std::string loop =
            "total = 0\nfor n in range(200_000):\n    total += rare(n) if n % 70_000 == 69_999 else n\n";
        for (const Profile profile : {Profile::Standard, Profile::Smolagents}) {
            // A breakpoint on raises is never hit here, and makes the debugger look at every event.
            std::vector<std::vector<std::pair<Position, std::string>>> stops;
            for (const bool looksAtAll : {false, true}) {
                Debugger debugger(programOf({define, loop}, profile));
                debugger.goTo(Position::startOf(2), true);
                debugger.setBreakpoints({.lines = {{.step = 1, .line = 2}}, .onRaise = looksAtAll});
                auto& seen = stops.emplace_back();
                while (debugger.move({.kind = Kind::Continue}) == StopReason::Breakpoint)
                    seen.emplace_back(debugger.snapshot().position, debugger.variables(0).at(0).value);
            }
            QCOMPARE(stops[0].size(), 2);
            QCOMPARE(stops[0], stops[1]);
        }
    }

    void aCancelledStepIsFollowedBeyondItsCount() {
        Program program = programOf({"n = 0\nwhile n < 900_000:\n    n += 1\n"});
        record(program);
        program.steps[0].result->operations = 10;
        Debugger debugger(program);
        QCOMPARE(debugger.goTo({1, 5'000'000}, true), StopReason::Arrived);
        debugger.move({.direction = Direction::Backward});
        QVERIFY(debugger.snapshot().position.operation > 4'999'900);
    }

    void stepsBackInALongRunShowWhatAFreshRunShows() {
        const Program program = programOf({"rows = []\nfor n in range(400_000):\n    rows = [n, n * 2]\n"});
        Debugger debugger(program);
        debugger.goTo({1, 2'000'000}, true);
        std::vector<std::pair<Position, std::vector<ValueView>>> seen;
        for (int i = 0; i < 12; ++i) {
            seen.emplace_back(debugger.snapshot().position, debugger.variables(0));
            debugger.move({.direction = Direction::Backward, .granularity = Granularity::Node});
        }
        for (const auto& [position, variables] : seen | std::views::reverse) {
            debugger.move({.granularity = Granularity::Node});
            QCOMPARE(debugger.snapshot().position, position);
            Debugger fresh(debugger.program());
            fresh.goTo(position);
            QCOMPARE(fresh.variables(0), variables);
            QCOMPARE(fresh.snapshot().finished, debugger.snapshot().finished);
        }
    }

    void initTestCase_data() {
        QTest::addColumn<bool>("isWalker");
        QTest::newRow("standard") << false;
        QTest::newRow("smolagents") << true;
    }

    void showsEachNodeWithItsValue() {
        Debugger debugger(programOf({"x = 4", "if not x < 3 and x:\n    y = -2 * x"}, profile()));
        debugger.goTo(Position::startOf(2));
        std::string seen;
        while (debugger.move(kNextNode) == StopReason::Arrived) {
            if (debugger.snapshot().kind == EventKind::Left)
                seen += describe(debugger) + "; ";
        }
        COMPARE_TEXT(seen, "x = 4; 3 = 3; x < 3 = False; not x < 3 = True; x = 4; not x < 3 and x = 4; "
                           "2 = 2; -2 = -2; x = 4; -2 * x = -8; ");
    }

    void goingBackRetracesEveryState() {
        int toolCalls = 0;
        Program program = programOf({"seed = 1", kBusyProgram, "print(total)"}, profile());
        program.setup.tools.push_back({"lookup", [&](const interpreter::ToolCall&) {
                                           return interpreter::ToolResult{.text = std::to_string(++toolCalls)};
                                       }});
        Debugger debugger(std::move(program));
        std::vector<std::pair<Position, std::string>> stops;
        while (debugger.move(kNextNode) == StopReason::Arrived)
            stops.emplace_back(debugger.snapshot().position, stateOf(debugger));
        QVERIFY(stops.size() > 150);
        for (size_t i = stops.size() - 1; i-- > 0;) {
            QCOMPARE(debugger.move(backward(Kind::Into, Granularity::Node)), StopReason::Arrived);
            COMPARE_TEXT(stateOf(debugger), stops[i].second);
        }
        QCOMPARE(debugger.move(backward(Kind::Into, Granularity::Node)), StopReason::Boundary);

        std::mt19937 random(7);
        for (int jump = 0; jump < 40; ++jump) {
            const auto& [position, state] = stops[random() % stops.size()];
            debugger.goTo(position);
            COMPARE_TEXT(stateOf(debugger), state);
        }
        QCOMPARE(toolCalls, 1);
    }

    void joiningLateGivesTheSamePositions() {
        const std::string code =
            "def f(n):\n    return [k for k in range(n) if k % 3]\nt = 0\nfor i in range(900):\n    t += len(f(4))";
        Debugger whole(programOf({code}, profile()));
        Debugger jumping(programOf({code}, profile()));
        whole.setBreakpoints({{{.line = 5, .condition = "i == 800"}}});
        QCOMPARE(whole.move({Kind::Continue}), StopReason::Breakpoint);
        for (int i = 0; i < 60; ++i) {
            whole.move(kNextNode);
            jumping.goTo(Position::startOf(1));
            jumping.goTo(whole.snapshot().position);
            COMPARE_TEXT(stateOf(jumping), stateOf(whole));
        }
    }

    void stepsOverIntoAndOut() {
        Debugger debugger(programOf({"def f(n):\n    m = n + 1\n    return m\na = f(1)\nb = f(a)"}, profile()));
        debugger.goTo(Position::startOf(1));
        debugger.move({Kind::Over});
        debugger.move({Kind::Over});
        COMPARE_TEXT(codeAt(debugger), "b = f(a)");
        debugger.move({Kind::Into});
        COMPARE_TEXT(codeAt(debugger), "m = n + 1");
        COMPARE_TEXT(debugger.snapshot().stack.front().function, "f");
        COMPARE_TEXT(valueOf(debugger, "n"), "2");
        debugger.move({Kind::Out});
        COMPARE_TEXT(describe(debugger), "f(a) = 3");
        debugger.move(backward(Kind::Over));
        debugger.move(backward(Kind::Over));
        COMPARE_TEXT(codeAt(debugger), "a = f(1)");
    }

    void breakpointsWorkBothWays() {
        Debugger debugger(programOf({"t = 0\nfor i in range(50000):\n    t += i", "import os"}, profile()));
        std::string log;
        debugger.setLog([&log](const std::string& line) { log += line; });
        debugger.setBreakpoints({{{.line = 3, .condition = "i in (7, 49000)"}, {.line = 2, .logMessage = "t is {t}"}},
                                 {policy::Gate::Import}});
        debugger.move({Kind::Continue});
        COMPARE_TEXT(valueOf(debugger, "t"), "21");
        debugger.move({Kind::Continue});
        QCOMPARE(debugger.move({Kind::Continue}), StopReason::Breakpoint);
        COMPARE_TEXT(debugger.snapshot().block->subject, "os");
        debugger.move(backward(Kind::Continue));
        debugger.move(backward(Kind::Continue));
        COMPARE_TEXT(valueOf(debugger, "i"), "7");
        COMPARE_TEXT(log, "t is 0");
    }

    void anyCellIsReachedFromCheckpointsAsFromTheStart() {
        constexpr int kCells = 150;
        std::vector<std::string> cells{"seen = []\ndef note(n):\n    seen.append(n)"};
        for (int cell = 2; cell <= kCells; ++cell)
            cells.push_back("work = sum(range(20000))\nnote(" + std::to_string(cell) + ")");
        Debugger debugger(programOf(cells, profile()));
        std::mt19937 random(1);
        for (int jump = 0; jump < 40; ++jump) {
            const int cell = 2 + static_cast<int>(random() % (kCells - 1));
            debugger.goTo(Position::endOf(cell));
            // Popping disturbs the run, which must leave no mark on a checkpoint.
            COMPARE_TEXT(valueOf(debugger, "len(seen), seen.pop()"), fmt::format("({}, {})", cell - 1, cell));
        }
        // The checkpoints hold this function as it was compiled without the breakpoint.
        debugger.goTo(Position::startOf(kCells), true);
        debugger.setBreakpoints({.lines = {{.step = 1, .line = 3}}});
        QCOMPARE(debugger.move({Kind::Continue}), StopReason::Breakpoint);
        COMPARE_TEXT(valueOf(debugger, "n"), std::to_string(kCells));
    }

    void aDataBreakpointStopsAtEachChangeInBothDirections() {
        Debugger debugger(
            programOf({"x = {'a': [1]}\ny = x['a']\nz = 0", "def f():\n    x = 9\n    y.append(x)\nf()\nz = 1\nx = 3"},
                      profile()));
        debugger.setBreakpoints({.data = {{"x"}}});
        const char* const changes[] = {"x = {'a': [1]}", "y.append(x)", "x = 3"};
        for (const char* code : changes) {
            QCOMPARE(debugger.move({Kind::Continue}), StopReason::Breakpoint);
            COMPARE_TEXT(codeAt(debugger), code);
            COMPARE_TEXT(debugger.remark(), "x has changed");
        }
        QCOMPARE(debugger.move({Kind::Continue}), StopReason::Boundary);
        for (const char* code : changes | std::views::reverse) {
            QCOMPARE(debugger.move(backward(Kind::Continue)), StopReason::Breakpoint);
            COMPARE_TEXT(codeAt(debugger), code);
        }
    }

    void aScratchCopyRunsStatementsAmongTheFramesVariables() {
        Debugger debugger(programOf(
            {"xs = [1]", "def f(n):\n    try:\n        return n\n    finally:\n        xs.clear()\nf(5)"}, profile()));
        debugger.move({.kind = Kind::ToLine, .step = 2, .line = 3});
        ScratchCopy scratch(debugger.program(), debugger.snapshot().position, 0);
        COMPARE_TEXT(scratch.run("for i in range(2):\n    xs.append(n + i)\nprint(xs)").output, "[1, 5, 6]\n");
        COMPARE_TEXT(valueOf(debugger, "xs"), "[1]");
        QCOMPARE(std::ranges::count(scratch.namesIn("xs"), "append"), 1);
        const std::vector<std::vector<std::string>> table{{"", "a", "b"}, {"0", "5"}, {"1", "", "x"}};
        QCOMPARE(scratch.contentsOf({.root = "[{'a': n}, {'b': 'x'}]"}).table, table);
        QVERIFY(scratch.contentsOf({.root = "missing"}).failed);
    }

    void lookingChangesNothing() {
        Debugger debugger(programOf(
            {"class A:\n    def __repr__(self):\n        xs.append(0)\n        return 'A'\nxs = [1, {'k': A()}]\npass",
             "len(xs)"},
            profile()));
        debugger.goTo(Position::startOf(2));
        COMPARE_TEXT(valueOf(debugger, "xs"), "[1, {'k': <A object>}]");
        COMPARE_TEXT(valueOf(debugger, "xs.append(5)"), "None");
        COMPARE_TEXT(debugger.parts({.root = "xs", .parts = {1}}, 0, 9).at(0).name, "['k']");
        QVERIFY(debugger.view({.root = "[0 for _ in range(10**9)]"}).failed);
        QVERIFY(debugger.view({.root = "1 +"}).failed);
        debugger.move({Kind::Over});
        COMPARE_TEXT(valueOf(debugger, "len(xs)"), "2");
    }

    void goingBackAfterALongRunForwardsShowsWhatAJumpShows() {
        const std::string work = "def f(n):\n    return n % 7\nt = 0\nfor i in range(30_000):\n    t += f(i)\n"
                                 "    if i % 14_000 == 13_999:\n        print(t)";
        Debugger running(programOf({"x = 1", work, "y = 2", work}, profile()));
        Debugger jumping(programOf({"x = 1", work, "y = 2", work}, profile()));
        running.setBreakpoints({.lines = {{.step = 2, .line = 7}, {.step = 4, .line = 7}}});
        for (int hit = 0; hit < 4; ++hit) {
            QCOMPARE(running.move({Kind::Continue}), StopReason::Breakpoint);
            const Position stop = running.snapshot().position;
            jumping.goTo(stop);
            for (const Granularity granularity : {Granularity::Node, Granularity::Node, Granularity::Statement}) {
                running.move(backward(Kind::Into, granularity));
                jumping.move(backward(Kind::Into, granularity));
                QVERIFY(running.snapshot().position == jumping.snapshot().position);
                COMPARE_TEXT(stateOf(running), stateOf(jumping));
            }
            QCOMPARE(running.move({Kind::Continue}), StopReason::Breakpoint);
            QVERIFY(running.snapshot().position == stop);
        }
    }

    void repeatsATimeoutAtTheSamePlace() {
        Program program = programOf({"n = 0\nwhile True:\n    n += 1", "n"}, profile());
        program.setup.policy.limits = {.operations = 0, .whileIterations = 0, .seconds = 0.02};
        Debugger debugger(std::move(program));
        debugger.goTo(Position::endOf(1));
        COMPARE_TEXT(valueOf(debugger, "n"), *debugger.program().step(2).result->value);
    }

    void anEndlessFirstRunCanBeCancelled() {
        Program program = programOf({"while True:\n    pass"}, profile());
        program.setup.policy.limits = {.operations = 0, .whileIterations = 0, .seconds = 0};
        Debugger debugger(std::move(program));
        const std::jthread interrupter([&debugger](const std::stop_token& done) {
            for (; !done.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(5)))
                debugger.interrupt();
        });
        QCOMPARE(debugger.move({Kind::Continue}), StopReason::Cancelled);
    }

    void mapsAStep() {
        Program program = programOf({"def f():\n    print('hi')\nfor _ in range(3):\n    f()\nimport os"}, profile());
        QVERIFY(record(program));
        const StepMap map = *mapStep(program, 1);
        QCOMPARE(std::ranges::count(map.spans, "f", &StepMap::Span::label), 3);
        QCOMPARE(std::ranges::count(map.spans, 0U, &StepMap::Span::level), 3);
        QCOMPARE(std::ranges::count(map.marks, EventKind::Output, &StepMap::Mark::kind), 3);
        QCOMPARE(map.marks.back().kind, EventKind::Blocked);
        QCOMPARE(std::ranges::max(map.hits.at(1)), uint64_t{3});
    }

    void cellsKeepTheirLineNumbers() {
        const std::vector<syntax::Source> cells = cellsOf({"s.py", "a = 1\n# %% two\nb = 2\n"});
        QCOMPARE(cells.size(), size_t{2});
        COMPARE_TEXT(std::string(cells[1].lineText(3)), "b = 2");
    }
};

QTEST_APPLESS_MAIN(DebuggerTest)
#include "debugger_test.moc"
