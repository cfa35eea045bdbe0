#include "jail/jail.h"
#include "jail/run.h"
#include "policy/policy.h"
#include "rpc/message_stream.h"

#include <QTest>

#include <csignal>
#include <thread>

#include <fcntl.h>

using namespace gatewalk;
using namespace gatewalk::jail;
using namespace std::chrono_literals;

namespace {

Command shell(const std::string& script) {
    return {{"sh", "-c", script}, {{"PATH", "/usr/bin:/bin"}}};
}

} // namespace

class ProcessTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aJailedChildOutlivesTheThreadThatStartedIt() {
        std::optional<Process> child;
        std::thread([&] { child.emplace(confine({}, {"sleep", "60"})); }).join();
        QVERIFY(!child->wait(300ms));
        QCOMPARE(child->kill().signal, SIGKILL);
    }

    void inputThatNobodyReadsIsHarmless() {
        QCOMPARE(run(shell("exit 3"), {.input = std::string(1 << 20, 'x')}).status.code, 3);
    }

    void aChildHasOnlyTheDescriptorsThatItIsGiven() {
        const Descriptor leaked(fcntl(2, F_DUPFD, 50));
        // The last is the listing's own.
        QCOMPARE(run(shell("ls /proc/self/fd")).output.text(), "0\n1\n2\n3\n");
    }

    void whatAChildLeavesRunningDoesNotHoldUpItsEnd() {
        const RunResult result = run(shell("sleep 60 & echo done"), {.seconds = 30});
        QVERIFY(result.succeeded());
        QCOMPARE(result.output.text(), "done\n");
    }

    void aMissingProgramIsAnError() { QVERIFY_THROWS_EXCEPTION(StartError, run({{"no-such-program"}})); }

    void aLineThatIsTooLongIsSkipped() {
        Process child(shell("printf 'a\\r\\n\\n'; head -c 200000 /dev/zero; printf '\\nb'"));
        rpc::MessageStream stream(child.output().get(), child.input().get(), rpc::Framing::Lines, 1000);
        std::vector<std::string> messages;
        while (!stream.hasEnded())
            std::ranges::move(stream.receiveWithin(1s), std::back_inserter(messages));
        QCOMPARE(messages, (std::vector<std::string>{"a", "", "b"}));
    }
};

QTEST_APPLESS_MAIN(ProcessTest)
#include "process_test.moc"
